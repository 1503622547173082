#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <cmath>

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/sample_tables.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

Json describe_design(std::span<const MeanDegree> draws, const Frame& frame, bool exact) {
  Json result{{"population", frame.nodes.size()},
              {"true_mean_degree", frame.mean},
              {"raw_mean_degree", draws[0].raw}};
  add_estimate(result, "mean_degree", draws[0].corrected, draws[0].has_interval, exact);
  if (draws.size() == 1) return result;
  const auto average = [&](auto term) {
    double total = 0;
    for (const MeanDegree& draw : draws) total += term(draw);
    return total / static_cast<double>(draws.size());
  };
  result["over_repeats"] = {
      {"raw_mean", average([](const MeanDegree& draw) { return draw.raw; })},
      {"corrected_mean", average([](const MeanDegree& draw) { return draw.corrected.value; })},
      {"rms_error", std::sqrt(average([&](const MeanDegree& draw) {
         return std::pow(draw.corrected.value - frame.mean, 2);
       }))},
      {"intervals_holding_truth", average([&](const MeanDegree& draw) {
         return draw.corrected.low - 1e-9 <= frame.mean && frame.mean <= draw.corrected.high + 1e-9;
       })}};
  return result;
}

/// The estimates as multiples of the truth, from the lowest to the highest.
Series ranked_ratios(Design design, std::vector<double> estimates, double truth) {
  std::ranges::sort(estimates);
  Series series = series_of(
      map_list(estimates, [&](double value) { return truth > 0 ? value / truth : 1; }), 1);
  series.name = name_of(design);
  return series;
}

class SampleJob : public Job {
  void declare(Options& options) override {
    options.add("design", "NAME,...", design_list_, "How to sample");
    options.add("size", "K", how_.size, "Nodes in each sample").between(1, 1e7);
    options
        .add("crawlers", "N", how_.crawlers, "Independent snowballs or walks that share the size")
        .between(1, 1e7);
    options.add("burn-in", "L", how_.burn_in, "Steps of each walk before it samples")
        .between(0, 1e9);
    options
        .add("repeat", "N", repeats_, "Draw N samples, and compare their estimates with the truth")
        .between(1, 1e6);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    designs_.clear();
    for (const std::string& name : std::vector<std::string>(absl::StrSplit(design_list_, ','))) {
      const auto design =
          static_cast<Design>(std::ranges::find(design_names, name) - design_names.begin());
      if (design > Design::metropolis || std::ranges::count(designs_, design) > 0) {
        throw bad_input("--design: expected each of {} at most once, not {}",
                        fmt::join(design_names, ", "), in_quotes(name));
      }
      designs_.push_back(design);
      for (const char* table : {"-nodes", "-edges", "-degrees"})
        plan.tables.push_back(name + table);
    }
    plan.needs_direction = plan.takes_weights = false;
    plan.is_random = true;
    plan.plots = {"degrees"};
    if (repeats_ == 1) return;
    plan.tables.emplace_back("repeats");
    plan.plots.insert(plan.plots.end(), {"repeats-raw", "repeats-corrected"});
  }

  Report run(const Graph& given, const JobContext& context) override {
    const Underlying undirected(given);
    const Graph& graph = undirected.graph();
    const Labels labels = weak_components(graph);
    const Index largest = take_census(graph, labels).largest_label;
    const std::array frames{Frame(graph, [](Node) { return true; }),
                            Frame(graph, [&](Node node) { return labels[node] == largest; })};
    const auto frame_of = [&](Design design) -> const Frame& {
      return frames[crawls(design) ? 1 : 0];
    };

    std::vector<MeanDegree> draws;
    std::vector<Sample> firsts;
    Supersteps steps(graph, "sample");
    steps.keep("draws", draws);
    steps.keep("first_samples", firsts);
    steps.run([&] {
      const Design design = designs_[draws.size() / repeats_];
      const Count repeat = draws.size() % repeats_;
      const NodeSubset& nodes = frame_of(design).nodes;
      const Sample sample =
          draw_sample(graph, nodes, design, how_, Random(context.seed, repeat).bits());
      draws.push_back(estimate_mean_degree(sample, design, nodes.size()));
      if (repeat == 0) firsts.push_back(sample);
      steps.set_progress(static_cast<double>(draws.size()) /
                         static_cast<double>(designs_.size() * repeats_));
      return draws.size() < designs_.size() * repeats_;
    });

    Report report{.plots = {{"degrees",
                             "The degree distribution, corrected for each design",
                             "Degree",
                             "Nodes with at least that degree",
                             Plot::Style::log_log,
                             {{"truth"}}}}};
    for (const auto& [degree, share] : frames[0].tail)
      add_point(report.plots[0].series[0], degree, share, frames[0]);
    if (repeats_ > 1) add_repeats(report, graph.comm(), draws);
    for (std::size_t at = 0; at < designs_.size(); ++at) {
      add_design(report, graph, designs_[at], frame_of(designs_[at]), firsts[at],
                 std::span(draws).subspan(at * repeats_, repeats_));
    }
    if (frames[1].nodes.size() < graph.node_count() && std::ranges::any_of(designs_, crawls)) {
      graph.runtime().note(
          "snowballs and walks sample the largest component, and their figures are about it");
    }
    return report;
  }

  static void add_point(Series& series, Count degree, double share, const Frame& frame) {
    if (degree == 0) return;
    series.x.push_back(static_cast<double>(degree));
    series.y.push_back(std::max(1.0, share * static_cast<double>(frame.nodes.size())));
  }

  static void add_design(Report& report, const Graph& graph, Design design, const Frame& frame,
                         const Sample& sample, std::span<const MeanDegree> draws) {
    report.result[name_of(design)] =
        describe_design(draws, frame, !crawls(design) && sample.size() == frame.nodes.size());
    if (design == Design::snowball) {
      report.result["snowball"]["mean_degree_reason"] =
          "still biased where the degrees of neighbours are related";
    }
    const std::vector<DegreeTail> tail = estimate_degree_tail(sample, design, frame.nodes.size());
    report.tables.insert(
        report.tables.end(),
        {tabulate_nodes(graph, design, sample), tabulate_edges(graph, design, sample),
         tabulate_degrees(graph.comm(), design, tail, frame,
                          draws[0].has_interval && design != Design::induced)});
    Series& series = report.plots[0].series.emplace_back(Series{name_of(design)});
    for (const DegreeTail& row : tail) add_point(series, row.degree, row.corrected.value, frame);
    if (draws.size() == 1) return;
    report.plots[1].series.push_back(
        ranked_ratios(design, map_list(draws, &MeanDegree::raw), frame.mean));
    report.plots[2].series.push_back(ranked_ratios(
        design, map_list(draws, [](const MeanDegree& draw) { return draw.corrected.value; }),
        frame.mean));
  }

  void add_repeats(Report& report, const Comm& comm, const std::vector<MeanDegree>& draws) const {
    const auto column = [&](const char* name, double Estimate::* part) {
      return list_column(
          name, map_list(draws, [&](const MeanDegree& draw) { return draw.corrected.*part; }));
    };
    report.tables.push_back(small_table(
        comm, "repeats", draws.size(),
        {Column("design",
                [this](std::size_t row) {
                  return design_names.at(static_cast<std::size_t>(designs_[row / repeats_]));
                }),
         Column("repeat", [this](std::size_t row) { return row % repeats_ + 1; }),
         list_column("raw", map_list(draws, &MeanDegree::raw)),
         column("corrected", &Estimate::value), column("corrected_low", &Estimate::low),
         column("corrected_high", &Estimate::high)}));
    for (const std::string kind : {"raw", "corrected"}) {
      report.plots.push_back({"repeats-" + kind,
                              fmt::format("The {} mean degree of each sample", kind),
                              "Samples, from the lowest estimate to the highest",
                              "Estimate / truth",
                              Plot::Style::curves,
                              {{"truth", {1, static_cast<double>(repeats_)}, {1, 1}}}});
    }
  }

  std::string design_list_ = "star,induced,snowball,reweighted,metropolis";
  std::vector<Design> designs_;
  SampleOptions how_;
  Count repeats_ = 1;
};

}  // namespace

JobKind sample_job() {
  return {"sample", "Sample nodes by several designs, and correct for their bias",
          std::make_shared<SampleJob>()};
}

}  // namespace sixhop
