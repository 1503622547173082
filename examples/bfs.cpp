// Hops from one node, as a program of its own.
#include "sixhop/cli/program.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/wave.hpp"

using namespace sixhop;

struct MyBfs : Job {
  std::string from;

  void declare(Options& options) override { options.add("from", "ID", from, "Start").required(); }

  Report run(const Graph& graph, const JobContext& /*context*/) override {
    const Index source = require_node(graph, "--from", from);
    NodeArray<double> distance(graph, infinity);
    if (const auto node = graph.find(source)) distance[*node] = 0;
    Wave<Signal> wave(graph);
    wave.activate(source);
    int hops = 0;

    Supersteps steps(graph, "my bfs");
    steps.keep("distance", distance);
    steps.keep("wave", wave);
    steps.keep("hops", hops);
    steps.run([&] {
      ++hops;
      wave.step([&](Node node) {
        distance[node] = hops;
        return true;
      });
      return !wave.finished();
    });
    return {{{"farthest", hops - 1}},
            {node_table(graph, {node_column(graph, "distance", std::move(distance))})}};
  }
};

int main(int argc, char** argv) { return run_program<MyBfs>("my-bfs", argc, argv); }
