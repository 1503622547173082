#include "sixhop/algorithms/structure/cores.hpp"

#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/derived_graph.hpp"

namespace sixhop {
namespace {

class CoresJob : public Job {
  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.needs_direction = false;
    plan.takes_weights = false;
    plan.tables = {"nodes", "cores"};
    plan.plots = {"cores"};
  }

  Report run(const Graph& graph, const JobContext& /*context*/) override {
    const Underlying undirected(graph);
    NodeArray<std::uint32_t> cores = undirected.to_given(core_numbers(undirected.graph()));
    const Histogram found = histogram(graph, [&](Node node) { return cores[node]; });
    const auto [max_core, innermost] = *found.rbegin();
    std::vector<Count> shells(max_core + 1);
    for (const auto& [core, nodes] : found) shells[core] = nodes;
    std::vector<Count> sizes(shells.size());
    std::partial_sum(shells.rbegin(), shells.rend(), sizes.rbegin());

    Series curve = series_of(sizes);
    curve.x.erase(curve.x.begin());
    curve.y.erase(curve.y.begin());
    return {.result = {{"max_core", max_core}, {"max_core_nodes", innermost}},
            .tables = {node_table(graph, {node_column(graph, "core", std::move(cores))}),
                       small_table(graph.comm(), "cores", sizes.size(),
                                   {Column("core", std::identity()), list_column("nodes", sizes),
                                    list_column("shell", shells)})},
            .plots = {{"cores",
                       "Sizes of the cores",
                       "k",
                       "Nodes in the k-core",
                       Plot::Style::log_log,
                       {curve}}}};
  }
};

}  // namespace

JobKind cores_job() {
  return {"cores", "Each node's core number, and the size of each core",
          std::make_shared<CoresJob>()};
}

}  // namespace sixhop
