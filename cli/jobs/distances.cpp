#include "sixhop/algorithms/distances/distances.hpp"

#include "sixhop/algorithms/distances/diameter.hpp"
#include "sixhop/algorithms/distances/hyperanf.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

void add_figures(Json& result, const Graph& graph, const HopCurve& curve, bool exact) {
  const auto add = [&](const std::string& key, const std::optional<Estimate>& figure,
                       const char* reason) {
    figure ? add_estimate(result, key, *figure, curve.has_intervals, exact)
           : add_undefined(result, key, reason);
  };
  const char* const no_pairs = exact ? "no node reaches another" : "no pair was found";
  add("mean_distance", curve.mean, no_pairs);
  add("effective_diameter", curve.effective_diameter, no_pairs);
  const auto nodes = static_cast<double>(graph.node_count());
  const auto share = [&](double pairs) { return std::min(1.0, pairs / (nodes * (nodes - 1))); };
  const auto [pairs, low, high] = curve.reachable_pairs;
  add("reachable_fraction",
      nodes > 1 ? std::optional(Estimate{share(pairs), share(low), share(high)}) : std::nullopt,
      "there is only one node");
}

void add_curve(Report& report, const Graph& graph, const HopCurve& curve, bool exact) {
  Series series = series_of(map_list(curve.pairs, &Estimate::value), 1);
  Table table = small_table(
      graph.comm(), "hops", curve.pairs.size(),
      {Column("hops", [](std::size_t row) { return row + 1; }),
       exact ? list_column("pairs", std::vector<Count>(series.y.begin(), series.y.end()))
             : list_column("pairs", series.y),
       list_column("within", map_list(curve.within, &Estimate::value))});
  if (curve.has_intervals) {
    series.low = map_list(curve.pairs, &Estimate::low);
    series.high = map_list(curve.pairs, &Estimate::high);
    table.columns.insert(
        table.columns.end(),
        {list_column("pairs_low", series.low), list_column("pairs_high", series.high),
         list_column("within_low", map_list(curve.within, &Estimate::low)),
         list_column("within_high", map_list(curve.within, &Estimate::high))});
  }
  report.tables.push_back(std::move(table));
  const char* const kind = exact                 ? "exact"
                           : curve.has_intervals ? "estimated, with 95% intervals"
                                                 : "estimated";
  report.plots.push_back({"hops",
                          fmt::format("Distances between nodes ({})", kind),
                          "Hops",
                          "Ordered pairs",
                          Plot::Style::counts,
                          {series}});
}

Table tabulate_surroundings(const Graph& graph, NodeArray<Surroundings> found) {
  const auto nodes = std::make_shared<NodeArray<Surroundings>>(std::move(found));
  const auto column = [&](std::string name, auto figure) {
    return Column(std::move(name), [&graph, nodes, figure](std::size_t row) -> double {
      return figure((*nodes)[graph.node_at(row)]);
    });
  };
  const auto entry = [](std::size_t at) {
    return [at](const Surroundings& node) { return node[at]; };
  };
  std::vector columns{
      column("closeness",
             [&graph](const Surroundings& node) { return closeness(node, graph.node_count()); }),
      column("harmonic", entry(surroundings::harmonic)),
      column("reach", entry(surroundings::reach))};
  for (std::size_t hops = 1; hops <= surroundings::most_hops; ++hops) {
    columns.push_back(column(fmt::format("within_{}", hops), entry(hops - 1)));
  }
  return node_table(graph, std::move(columns));
}

class DistancesJob : public Job {
  void declare(Options& options) override {
    options.add_choice("method", {"bfs", "hyperanf"}, method_,
                       "Search from sources, or count around every node");
    options.add_count_or_all(
        "sources", sources_,
        "How many to search from (default: all up to 50,000 nodes, else 1,024)");
    options.add_flag("diameter", wants_diameter_, "Find the exact diameter");
    options.add("runs", "N", runs_, "For hyperanf: independent runs (default: 8)")
        .between(1, 10000);
    options.add("registers", "N", registers_,
                "For hyperanf: 16, 64 or 256 in each counter (default: 64)");
    options.add_flag("reverse", reverse_,
                     "For hyperanf: give each node's distances to the others, not from them");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if (searches() && (runs_ || registers_ || reverse_))
      throw bad_input("--runs, --registers and --reverse need --method hyperanf");
    if (!searches() && sources_) throw bad_input("--sources: hyperanf counts from all nodes");
    if (registers_ && registers_ != 16U && registers_ != 64U && registers_ != 256U) {
      throw bad_input("--registers: expected 16, 64 or 256, not {}", *registers_);
    }
    plan.takes_weights = false;
    plan.is_random = true;
    plan.tables = {"hops", searches() ? "eccentricities" : "nodes"};
    plan.plots = {"hops"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    const Count sources = sources_.value_or(default_sources(graph.node_count()));
    const bool needs_bounds = wants_diameter_ && (!searches() || sources < graph.node_count());

    Diameter kept;
    bool has_diameter = false;
    Report report;
    Supersteps stages(graph, "distance figures");
    stages.keep("has_diameter", has_diameter);
    stages.keep("diameter", kept.hops);
    stages.keep("searches", kept.searches);
    stages.run([&] {
      if (needs_bounds && !has_diameter) {
        kept = diameter(graph);
        return has_diameter = true;
      }
      report =
          searches() ? by_searches(graph, sources, context.seed) : by_counters(graph, context.seed);
      return false;
    });
    Json& result = report.result;
    if (has_diameter) result["diameter"] = kept.hops;
    result["diameter_exact"] = has_diameter || result["exact"] == true;
    if (has_diameter) result["diameter_searches"] = kept.searches;
    if (result["diameter_exact"] == false)
      result["diameter_reason"] = "a lower bound; --diameter finds the exact one";
    return report;
  }

  [[nodiscard]] bool searches() const { return method_ == "bfs"; }

  static Report describe(const Graph& graph, Json result, const HopCurve& curve, bool exact) {
    result["exact"] = exact;
    add_figures(result, graph, curve, exact);
    result["diameter"] = curve.pairs.size();
    Report report{std::move(result)};
    add_curve(report, graph, curve, exact);
    return report;
  }

  static Report by_searches(const Graph& graph, Count sources, std::uint64_t seed) {
    const Distances found = distances(graph, sources, seed);
    Histogram eccentricities;
    Count used = 0;
    for (std::size_t hops = 0; hops < found.eccentricities.size(); ++hops) {
      if (found.eccentricities[hops] > 0) used += eccentricities[hops] = found.eccentricities[hops];
    }
    Report report =
        describe(graph, {{"method", "bfs"}, {"sources", used}}, found.curve, found.exact);
    report.tables.push_back(
        histogram_table(graph.comm(), "eccentricities", "eccentricity", "sources", eccentricities));
    return report;
  }

  [[nodiscard]] Report by_counters(const Graph& graph, std::uint64_t seed) const {
    HyperAnfOptions how{.seed = seed, .side = reverse_ ? Side::in : Side::out};
    how.runs = runs_.value_or(how.runs);
    how.registers = registers_.value_or(how.registers);
    HyperAnf found = hyperanf(graph, how);
    Report report =
        describe(graph, {{"method", "hyperanf"}, {"runs", how.runs}, {"registers", how.registers}},
                 found.curve, false);
    report.tables.push_back(tabulate_surroundings(graph, std::move(found.nodes)));
    return report;
  }

  std::string method_ = "bfs";
  std::optional<Count> sources_;
  std::optional<Count> runs_;
  std::optional<Count> registers_;
  bool wants_diameter_ = false;
  bool reverse_ = false;
};

}  // namespace

JobKind distances_job() {
  return {"distances", "The distribution of path lengths, and the diameter",
          std::make_shared<DistancesJob>()};
}

}  // namespace sixhop
