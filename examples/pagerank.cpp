// Twenty steps of PageRank, as a program of its own.
#include "sixhop/cli/program.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/sweep.hpp"

using namespace sixhop;

struct MyPageRank : Job {
  Report run(const Graph& graph, const JobContext& /*context*/) override {
    const auto nodes = static_cast<double>(graph.node_count());
    const auto ways = [&](Node node) { return static_cast<double>(graph.out_degree(node)); };
    NodeArray<double> rank(graph, 1 / nodes);
    Sweep<Sum<double>> sweep(graph);
    int step = 0;

    Supersteps steps(graph, "my pagerank");
    steps.keep("rank", rank);
    steps.keep("step", step);
    steps.run([&] {
      const double stuck =
          sum_over_nodes(graph, [&](Node node) { return ways(node) > 0 ? 0 : rank[node]; });
      sweep.step([&](Node node) { return rank[node] / ways(node); },
                 [&](Node node, double total) {
                   rank[node] = 0.15 / nodes + 0.85 * (total + stuck / nodes);
                 });
      return ++step < 20;
    });
    return {.tables = {node_table(graph, {node_column(graph, "pagerank", std::move(rank))})}};
  }
};

int main(int argc, char** argv) { return run_program<MyPageRank>("my-pagerank", argc, argv); }
