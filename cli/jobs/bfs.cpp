#include "sixhop/algorithms/distances/bfs.hpp"

#include <numeric>

#include "sixhop/algorithms/distances/shortest_paths.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/reduce.hpp"

namespace sixhop {
namespace {

Json describe_reach(const Graph& graph, Count reached, Json eccentricity, double total_distance) {
  const Count missed = graph.node_count() - reached;
  Json result{
      {"reached", reached},
      {"unreached", missed},
      {"unreached_share", static_cast<double>(missed) / static_cast<double>(graph.node_count())},
      {"eccentricity", std::move(eccentricity)},
      {"mean_distance", total_distance / static_cast<double>(reached - 1)}};
  if (reached == 1) add_undefined(result, "mean_distance", "the source reaches no other node");
  return result;
}

/// After how many hops 50, 90 and 99% of all nodes have heard a rumour.
Json steps_to_reach(const std::vector<Count>& within, Count nodes) {
  Json steps;
  for (const Count percent : {50U, 90U, 99U}) {
    const std::string key = fmt::format("{}%", percent);
    const auto enough = std::ranges::lower_bound(within, divide_up(nodes * percent, 100));
    steps[key] = enough - within.begin();
    if (enough == within.end()) add_undefined(steps, key, "fewer are ever reached");
  }
  return steps;
}

Report by_hops(const Graph& graph, Index source, Side side) {
  Bfs search = bfs(graph, source, side);
  const std::vector<Count>& nodes_at = search.nodes_at;
  std::vector<Count> within(nodes_at.size());
  std::partial_sum(nodes_at.begin(), nodes_at.end(), within.begin());
  Count total_hops = 0;
  for (std::size_t hops = 0; hops < nodes_at.size(); ++hops) total_hops += hops * nodes_at[hops];

  Report report{
      describe_reach(graph, within.back(), nodes_at.size() - 1, static_cast<double>(total_hops))};
  report.result["steps_to_reach"] = steps_to_reach(within, graph.node_count());
  const auto show = [](Hops hops) { return hops == unreached ? infinity : hops; };
  report.tables = {
      node_table(graph, {node_column(graph, "distance", std::move(search.distance), show)}),
      small_table(graph.comm(), "hops", nodes_at.size(),
                  {Column("hops", std::identity()), list_column("nodes", nodes_at)})};
  report.plots = {{"hops",
                   "Distances from the source",
                   "Hops",
                   "Nodes",
                   Plot::Style::counts,
                   {series_of(nodes_at)}}};
  return report;
}

Report by_weight(const Graph& graph, Index source, Side side) {
  NodeArray<double> distance = shortest_paths(graph, source, side);
  const auto finite = [&](Node node) { return distance[node] < infinity ? distance[node] : 0; };
  const Count reached =
      sum_over_nodes(graph, [&](Node node) { return Count{distance[node] < infinity}; });
  const double farthest = max_over_nodes(graph, finite);
  const double unit = farthest > 0 ? farthest : 1;
  const auto count = static_cast<double>(reached);
  const double share = sum_over_nodes(graph, [&](Node node) {
                         return ExactSum(finite(node) / unit / count);
                       }).value();
  return {describe_reach(graph, reached, farthest, share * count * unit),
          {node_table(graph, {node_column(graph, "distance", std::move(distance))})}};
}

class BfsJob : public Job {
  void declare(Options& options) override {
    options.add("source", "ID", source_, "The node to start from").required();
    options.add_flag("reverse", reverse_, "Go against the arcs: the distances to the source");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.load.merge = WeightRule::least;
    plan.tables = {"nodes"};
    if (plan.load.weight) return;
    plan.tables.emplace_back("hops");
    plan.plots = {"hops"};
  }

  Report run(const Graph& graph, const JobContext& /*context*/) override {
    const Index source = require_node(graph, "--source", source_);
    return (graph.weighted() ? by_weight : by_hops)(graph, source, reverse_ ? Side::in : Side::out);
  }

  std::string source_;
  bool reverse_ = false;
};

}  // namespace

JobKind bfs_job() {
  return {"bfs", "Distances from one node, in hops or by --weight", std::make_shared<BfsJob>()};
}

}  // namespace sixhop
