#include <cmath>

#include "sixhop/algorithms/prediction/node_classes.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/roc_report.hpp"
#include "sixhop/io/text/categories.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

class PredictLabelsJob : public Job {
  static constexpr std::size_t most_classes = 1000;
  static constexpr Count most_regressions = 2000;

  void declare(Options& options) override {
    options.add("label", "COL", label_, "The node attribute to predict; empty or NA is unknown")
        .required();
    options.add_list("features", "COL,...", features_,
                     "Numeric attributes for a logistic regression");
    options.add_flag("features-only", features_only_, "Leave out the neighbours' labels");
    options.add_count_or_all("folds", folds_,
                             "Of the cross-validation (default: all, or 10 with --features)");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if (folds_ == Count{1}) throw bad_input("--folds: cross-validation needs at least 2");
    if (features_only_ && features_.empty()) throw bad_input("--features-only needs --features");
    plan.needs_direction = false;
    plan.is_random = true;
    plan.tables = {"nodes", "roc"};
    plan.plots = {"roc"};
  }

  [[nodiscard]] Categories read_classes(const Graph& graph) const {
    std::optional<Categories> found =
        find_categories(graph, find_attribute(graph, label_), most_classes);
    if (found && found->names.size() >= 2) return std::move(*found);
    throw bad_input("--label: column {} must have from 2 to {} distinct values, but has {}",
                    in_quotes(label_), most_classes, found ? "fewer" : "more");
  }

  [[nodiscard]] ClassOptions choose_options(const Graph& graph, Count classes, Count labelled,
                                            std::uint64_t seed) const {
    ClassOptions how{
        classes, folds_.value_or(features_.empty() ? max_nodes : 10), !features_only_, {}, seed};
    if (!features_.empty() && std::min(how.folds, labelled) > most_regressions)
      throw bad_input("--folds: each takes a regression, so give at most {}", most_regressions);
    for (const std::string& name : features_) {
      if (&find_attribute(graph, name) == &find_attribute(graph, label_))
        throw bad_input("--features: {} is the label", in_quotes(name));
      how.features.push_back(finite_attribute(graph, name));
    }
    return how;
  }

  Report run(const Graph& graph, const JobContext& context) override {
    Categories classes = read_classes(graph);
    const auto count_if = [&](auto holds) {
      return sum_over_nodes(
          graph, [&](Node node) { return Count{classes.numbers[node] != no_node && holds(node)}; });
    };
    const Count labelled = count_if([](Node) { return true; });
    ClassPredictions found =
        predict_classes(graph, classes.numbers,
                        choose_options(graph, classes.names.size(), labelled, context.seed));
    const Count undecided = count_if([&](Node node) { return found.predicted[node] == no_node; });
    const Count right =
        count_if([&](Node node) { return found.predicted[node] == classes.numbers[node]; });

    Report report{{{"labelled", labelled}, {"folds", found.folds}, {"undecided", undecided}}};
    add_estimate(report.result, "accuracy", Estimate::of_share(right, labelled), true);
    const std::vector<std::string> scored(
        classes.names.end() - static_cast<std::ptrdiff_t>(found.curves.size()),
        classes.names.end());
    describe_classes(report.result, scored, found);
    const auto name_of = [names = classes.names](std::uint32_t number) {
      return number != no_node ? std::string_view(names[number]) : "";
    };
    report.tables = {
        node_table(graph, {node_column(graph, "actual", std::move(classes.numbers), name_of),
                           node_column(graph, "predicted", std::move(found.predicted), name_of),
                           node_column(graph, "score", std::move(found.scores))})};
    add_roc_curves(report, context.comm, "class", scored, found.curves);
    return report;
  }

  void describe_classes(Json& result, const std::vector<std::string>& names,
                        const ClassPredictions& found) const {
    const auto count = static_cast<double>(names.size());
    Estimate mean;
    for (const Roc& curve : found.curves) {
      mean = {mean.value + curve.auc.value / count, mean.low + curve.auc.low / count,
              mean.high + curve.auc.high / count};
    }
    add_estimate(result, "auc", mean, true);
    if (names.size() == 1) result["positive"] = names[0];
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (names.size() > 1)
        result["classes"].push_back({{"class", names[at]}, {"auc", found.curves[at].auc.value}});
      for (std::size_t term = 0; !features_.empty() && term < found.coefficients[at].size();
           ++term) {
        result["coefficients"].push_back(
            {{"class", names[at]},
             {"feature", term < features_.size() ? features_[term] : "neighbours"},
             {"coefficient", found.coefficients[at][term]}});
      }
    }
  }

  std::string label_;
  std::vector<std::string> features_;
  bool features_only_ = false;
  std::optional<Count> folds_;
};

}  // namespace

JobKind predict_labels_job() {
  return {"predict-labels", "Predict a node attribute from the neighbours, and cross-validate",
          std::make_shared<PredictLabelsJob>()};
}

}  // namespace sixhop
