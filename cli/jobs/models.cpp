#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "sixhop/algorithms/models/comparison.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

constexpr std::array<std::string_view, 4> model_names{"random", "small-world",
                                                      "preferential-attachment", "same-degrees"};
constexpr std::array figure_names{"edges", "max_degree", "average_clustering", "transitivity",
                                  "mean_distance"};
constexpr std::array trait_names{"heavy_tails", "high_clustering", "short_paths"};

std::string name_of(NullModel model) {
  return std::string(model_names.at(static_cast<std::size_t>(model)));
}

Json describe_observed(const Comparison& found) {
  Json figures;
  for (std::size_t at = 0; at < Portrait::size; ++at) {
    const Estimate& figure = found.observed.figures.at(at);
    add_estimate(figures, figure_names.at(at), figure, true, figure.low == figure.high);
    if (at <= Portrait::max_degree) figures[figure_names.at(at)] = static_cast<Count>(figure.value);
  }
  for (std::size_t at = 0; at < trait_names.size(); ++at) {
    figures["has"][trait_names.at(at)] = found.traits.at(at);
    figures["thresholds"][trait_names.at(at)] = found.thresholds.at(at);
  }
  return figures;
}

Json describe_fit(const ModelFit& fit) {
  Json figures{{"recipe", fit.recipe}};
  for (std::size_t at = 0; at < Portrait::size; ++at) {
    const std::string key = figure_names.at(at);
    add_estimate(figures, key, fit.mean.figures.at(at), fit.replicates > 1);
    if (fit.replicates > 1) figures[key + "_sd"] = fit.spread.at(at);
  }
  for (std::size_t at = 0; at < trait_names.size(); ++at) {
    if (const std::optional<bool> does = fit.reproduces.at(at))
      figures["reproduces"][trait_names.at(at)] = *does;
  }
  return figures;
}

class ModelsJob : public Job {
  void declare(Options& options) override {
    options.add(
        "models", "NAME,...", chosen_,
        "all, none, or some of: random, small-world, preferential-attachment, same-degrees");
    options
        .add("replicates", "N", replicates_,
             "Graphs from each model (default: 10, or 3 above a million edges)")
        .between(1, 10000);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    models_.clear();
    const std::vector<std::string> names = absl::StrSplit(chosen_, ',');
    for (std::size_t at = 0; at < model_names.size(); ++at) {
      if (chosen_ == "all" || std::ranges::count(names, model_names.at(at)) > 0)
        models_.push_back(static_cast<NullModel>(at));
    }
    if (chosen_ != "all" && chosen_ != "none" && models_.size() != names.size())
      throw bad_input("--models: expected all, none or some of {}, not {}",
                      fmt::join(model_names, ", "), in_quotes(chosen_));
    plan.needs_direction = false;
    plan.takes_weights = false;
    plan.is_random = true;
    plan.plots = {"models"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    Report report;
    if (graph.facts().edges == graph.facts().self_loops) {
      add_undefined(report.result, "observed",
                    "no edge joins two nodes, so no model can be fitted");
      return report;
    }
    const Count replicates = replicates_.value_or(graph.facts().edges <= 1'000'000 ? 10 : 3);
    const Comparison found = compare_with_models(graph, models_, replicates, context.seed);
    report.result = {{"replicates", replicates}, {"observed", describe_observed(found)}};
    Plot plot{"models",
              "Degrees of the graph and of its models",
              "Degree k",
              "Share of the nodes with at least k",
              Plot::Style::log_log,
              {tail_series("the graph", found.observed.degrees)}};
    for (const ModelFit& fit : found.fits) {
      if (fit.replicates == 0) {
        add_undefined(report.result, name_of(fit.model), "it cannot be fitted: " + fit.recipe);
        continue;
      }
      report.result[name_of(fit.model)] = describe_fit(fit);
      if (fit.model != NullModel::same_degrees)
        plot.series.emplace_back(tail_series(name_of(fit.model), fit.mean.degrees)).is_line = true;
    }
    report.plots = {plot};
    return report;
  }

  std::string chosen_ = "all";
  std::optional<Count> replicates_;
  std::vector<NullModel> models_;
};

}  // namespace

JobKind models_job() {
  return {"models", "Set the graph beside random models of its size",
          std::make_shared<ModelsJob>()};
}

}  // namespace sixhop
