#include "sixhop/algorithms/connectivity/strong_components.hpp"
#include "sixhop/cli/jobs/jobs.hpp"

namespace sixhop {
namespace {

constexpr std::array<std::string_view, 4> region_names{"rest", "out", "in", "core"};

Report describe_components(const Graph& graph, const Labels& labels, const std::string& kind,
                           bool wants_tables) {
  const Census census = take_census(graph, labels);
  const Count second = census.sizes.at(census.largest) > 1 ? census.largest
                       : census.count > 1                  ? std::next(census.sizes.rbegin())->first
                                                           : 0;
  Report report{{{"kind", kind},
                 {"count", census.count},
                 {"largest", census.largest},
                 {"largest_share",
                  static_cast<double>(census.largest) / static_cast<double>(graph.node_count())},
                 {"largest_component", id_of(graph, census.largest_label)},
                 {"second_largest", second}}};
  if (!wants_tables) return report;
  report.tables = {node_table(graph, {id_column(graph, "component", labels)}),
                   histogram_table(graph.comm(), "sizes", "size", "count", census.sizes)};
  report.plots = {{"sizes",
                   fmt::format("Sizes of the {} components", kind),
                   "Nodes in the component",
                   "Components",
                   Plot::Style::log_log,
                   {series_of(census.sizes)}}};
  return report;
}

class ComponentsJob : public Job {
  void declare(Options& options) override {
    options.add_flag("strong", strong_,
                     "Follow direction, and give the bow-tie around the largest");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.needs_direction = strong_;
    plan.takes_weights = false;
    plan.tables = {"nodes", "sizes"};
    plan.plots = {"sizes"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    if (!strong_)
      return describe_components(graph, weak_components(graph), "weak", context.wants_tables);
    StrongComponents found = strong_components(graph);
    Report report = describe_components(graph, found.labels, "strong", context.wants_tables);
    Histogram regions = histogram(graph, [&](Node node) { return found.regions[node]; });
    for (const Region region : {core_region, in_region, out_region, rest_region}) {
      report.result["bow_tie"][std::string(region_names[region])] = regions[region];
    }
    if (!context.wants_tables) return report;
    std::vector<Column>& columns = report.tables[0].columns;
    columns.insert(columns.begin() + 2,
                   node_column(graph, "bow_tie", std::move(found.regions),
                               [](std::uint8_t region) { return region_names[region]; }));
    return report;
  }

  bool strong_ = false;
};

}  // namespace

JobKind components_job() {
  return {"components", "Weak or strong components, and their sizes",
          std::make_shared<ComponentsJob>()};
}

}  // namespace sixhop
