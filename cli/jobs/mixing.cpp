#include "sixhop/algorithms/walks/mixing.hpp"

#include <cmath>

#include "sixhop/algorithms/connectivity/strong_components.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

Json describe_spectrum(const Mixing& found, double epsilon) {
  Json figures{{"lambda_star", found.lambda_star},
               {"residual", found.residual},
               {"spectral_gap", 1 - found.lambda_star},
               {"mixing_time_estimate", std::abs(std::log(epsilon) / std::log(found.lambda_star))}};
  if (found.lambda_star == 1)
    add_undefined(figures, "mixing_time_estimate", "the gap is too small to measure");
  if (found.period == 1) return figures;
  return {{"lambda_star", 1.0},
          {"spectral_gap", 0.0},
          {"mixing_time_estimate", nullptr},
          {"mixing_time_estimate_reason", "a periodic chain does not mix"},
          {"lazy", figures}};
}

/// Values of the component's nodes as a column over the whole graph, with 0 elsewhere.
Column spread_out(const Graph& whole, const Graph& part, const NodeArray<std::uint8_t>& regions,
                  std::string name, const NodeArray<double>& values) {
  std::vector<double> rows(whole.owned());
  for (std::size_t row = 0, position = 0; row < rows.size(); ++row) {
    if (regions[whole.node_at(row)] == core_region) rows[row] = values[part.node_at(position++)];
  }
  return list_column(std::move(name), std::move(rows));
}

class MixingJob : public Job {
  void declare(Options& options) override {
    options.add("epsilon", "X", how_.epsilon, "The total variation that counts as mixed")
        .between(1e-12, 0.999);
    options.add("start", "ID", start_,
                "Where the curve starts (default: the component's least id)");
    options.add("steps", "N", how_.steps, "Follow the curve for exactly N steps");
    options.add("max-steps", "N", most_steps_,
                "Follow the curve no further than this (default: 10,000)");
    options.add("max-iterations", "N", how_.most_products,
                "Give up on an eigenvalue after this many sweeps");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.tables = {"nodes", "convergence"};
    plan.plots = {"convergence"};
  }

  Report run(const Graph& whole, const JobContext& /*context*/) override {
    if (start_) static_cast<void>(require_node(whole, "--start", *start_));
    const NodeArray<std::uint8_t> regions = strong_components(whole).regions;
    const auto in_core = [&](Node node) { return regions[node] == core_region; };
    const Count nodes = sum_over_nodes(whole, [&](Node node) { return Count{in_core(node)}; });
    std::optional<Graph> part;
    const Graph& graph =
        nodes == whole.node_count() ? whole : part.emplace(induced_subgraph(whole, in_core));
    Json result{
        {"ergodic", false},
        {"strongly_connected", !part},
        {"component_nodes", nodes},
        {"component_share", static_cast<double>(nodes) / static_cast<double>(whole.node_count())}};
    if (graph.facts().edges == 0) {
      for (const std::string key : {"period", "lambda_star", "mixing_time_estimate"}) {
        add_undefined(result, key, "the largest strong component is one node with no way out");
      }
      return {result};
    }

    MixingOptions how = how_;
    how.most_steps = most_steps_.value_or(how.most_steps);
    const std::optional<Index> start = start_ ? graph.index_of(*start_) : 0;
    if (!start)
      throw bad_input("--start: {} is outside the largest strong component", in_quotes(*start_));
    how.start = *start;
    const Mixing found = mixing(graph, how);
    result["ergodic"] = !part && found.period == 1;
    result["period"] = found.period;
    result["mixes"] = found.period == 1;
    result.update(describe_spectrum(found, how.epsilon));
    result["converged"] = found.converged;
    result["start"] = id_of(graph, how.start);
    Report report{std::move(result)};
    add_curve(report, graph, found);
    report.tables.push_back(
        node_table(whole, {spread_out(whole, graph, regions, "stationary", found.stationary),
                           spread_out(whole, graph, regions, "at_last_step", found.last)}));
    if (!found.converged) {
      report.status = Status::not_converged;
      whole.runtime().note(
          "an eigenvalue of the random walk did not converge; raise --max-iterations");
    }
    return report;
  }

  void add_curve(Report& report, const Graph& graph, const Mixing& found) const {
    const std::vector<double>& curve = found.total_variation;
    const auto mixed =
        std::ranges::find_if(curve, [&](double distance) { return distance <= how_.epsilon; });
    report.result["steps_from_start"] = mixed - curve.begin();
    if (mixed == curve.end()) {
      add_undefined(report.result, "steps_from_start",
                    fmt::format("not mixed after {} steps", curve.size() - 1));
    }
    report.tables.push_back(
        small_table(graph.comm(), "convergence", curve.size(),
                    {Column("step", std::identity()), list_column("total_variation", curve)}));
    report.plots = {{"convergence",
                     "Distance from the stationary distribution",
                     "Steps",
                     "Total variation",
                     Plot::Style::curves,
                     {series_of(curve)}}};
  }

  MixingOptions how_;
  std::optional<std::string> start_;
  std::optional<Count> most_steps_;
};

}  // namespace

JobKind mixing_job() {
  return {"mixing", "How fast a random walk forgets its start", std::make_shared<MixingJob>()};
}

}  // namespace sixhop
