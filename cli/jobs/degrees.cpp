#include "sixhop/algorithms/structure/degrees.hpp"

#include <cmath>

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/power_law_report.hpp"

namespace sixhop {
namespace {

/// Bins are a quarter of a doubling wide. They are cut in a double's own bits, so that they are
/// the same on every host.
void add_strengths(Report& report, const Graph& graph, const NodeArray<double>& strengths) {
  constexpr int dropped_bits = 50;
  const Histogram bins = histogram(
      graph, [&](Node node) { return std::bit_cast<Count>(strengths[node]) >> dropped_bits; });
  const auto edge = [](Count offset) {
    return [offset](const auto& bin) {
      return std::bit_cast<double>((bin.first + offset) << dropped_bits);
    };
  };
  const auto nodes = static_cast<double>(graph.node_count());
  const double most = max_over_nodes(graph, [&](Node node) { return strengths[node]; });
  const double scale = most > 0 ? most * nodes : 1;
  report.result["mean_strength"] =
      sum_over_nodes(graph, [&](Node node) { return ExactSum(strengths[node] / scale); }).value() *
      scale / nodes;
  report.result["max_strength"] = most;
  report.tables.push_back(small_table(
      graph.comm(), "strengths", bins.size(),
      {list_column("from", map_list(bins, edge(0))), list_column("below", map_list(bins, edge(1))),
       list_column("nodes", map_list(bins, &Histogram::value_type::second))}));
  Series series = tail_series("", bins);
  for (double& x : series.x) x = std::bit_cast<double>(static_cast<Count>(x) << dropped_bits);
  report.plots.push_back({"strengths",
                          "Strength distribution",
                          "Strength s",
                          "Share of the nodes with at least s",
                          Plot::Style::log_log,
                          {series}});
}

void add_mixing(Report& report, const Graph& graph, const DegreeMixing& found) {
  Json& result = report.result;
  result["assortativity"] = found.assortativity.value_or(0);
  if (!found.assortativity)
    add_undefined(result, "assortativity", "the degree at one end of an edge never varies");
  const auto s_metric = static_cast<double>(found.s_metric);
  result["s_metric"] =
      found.s_metric >> 64 == 0 ? Json(static_cast<Count>(found.s_metric)) : Json(s_metric);
  result["s_metric_normalised"] = s_metric / found.s_bound;
  if (found.s_bound == 0) add_undefined(result, "s_metric_normalised", "there are no edges");

  using Class = DegreeMixing::Class;
  const std::vector<Count> degrees = map_list(found.by_degree, &Class::degree);
  const std::vector<double> means = map_list(found.by_degree, &Class::neighbour_degree);
  report.tables.push_back(
      small_table(graph.comm(), "neighbours", degrees.size(),
                  {list_column("degree", degrees),
                   list_column("nodes", map_list(found.by_degree, &Class::nodes)),
                   list_column("neighbour_degree", means)}));
  report.plots.push_back(
      {"neighbours",
       "Neighbours' degrees",
       graph.directed() ? "Out-degree" : "Degree",
       graph.directed() ? "Mean out-degree of the targets" : "Mean degree of the neighbours",
       Plot::Style::log_log,
       {{.x = {degrees.begin(), degrees.end()}, .y = means}}});
}

class DegreesJob : public Job {
  void declare(Options& options) override { law_.declare(options); }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.is_random = true;
    plan.tables = {"nodes", "degrees", "in-degrees", "out-degrees", "neighbours", "strengths"};
    plan.plots = {"degrees", "in-degrees", "out-degrees", "neighbours", "strengths"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    NodeArray<Count> degrees = total_degrees(graph);
    DegreeMixing mixing = degree_mixing(graph, degrees);
    Report report;
    report.result["mean_degree"] =
        2 * static_cast<double>(graph.facts().edges) / static_cast<double>(graph.node_count());
    add_distribution(report, context, "",
                     histogram(graph, [&](Node node) { return degrees[node]; }));
    std::vector columns{node_column(graph, "degree", std::move(degrees))};
    for (const Side side : {Side::in, Side::out}) {
      if (!graph.directed()) break;
      const std::string kind = side == Side::in ? "in" : "out";
      const auto degree = [&graph, side](Node node) { return graph.adjacency(side).degree(node); };
      add_distribution(report, context, kind, histogram(graph, degree));
      columns.emplace_back(kind + "_degree", [&graph, degree](std::size_t row) {
        return degree(graph.node_at(row));
      });
    }
    add_mixing(report, graph, mixing);
    columns.push_back(node_column(graph, "neighbour_degree", std::move(mixing.neighbour_degree)));
    if (graph.weighted()) {
      NodeArray<double> strengths = total_strengths(graph);
      add_strengths(report, graph, strengths);
      columns.push_back(node_column(graph, "strength", std::move(strengths)));
    }
    report.tables.push_back(node_table(graph, std::move(columns)));
    return report;
  }

  /// `kind` is "in", "out" or nothing.
  void add_distribution(Report& report, const JobContext& context, const std::string& kind,
                        const Histogram& degrees) const {
    const std::string key = kind.empty() ? "" : kind + "_";
    const std::string name = kind.empty() ? "degree" : kind + "-degree";
    std::string title = name;
    title[0] = static_cast<char>(std::toupper(title[0]));
    report.result[fmt::format("max_{}degree", key)] = degrees.rbegin()->first;
    report.tables.push_back(histogram_table(context.comm, name + "s", "degree", "nodes", degrees));
    report.plots.push_back({name + "s", title + " distribution", title + " k",
                            "Share of the nodes with at least k", Plot::Style::log_log,
                            law_.add(report.result, key + "power_law", "nodes", degrees, context)});
  }

  PowerLawReport law_;
};

}  // namespace

JobKind degrees_job() {
  return {"degrees", "Degree distributions, their power law, and assortativity",
          std::make_shared<DegreesJob>()};
}

}  // namespace sixhop
