#include "sixhop/algorithms/prediction/node_classes.hpp"

#include <cmath>

#include "sixhop/algorithms/statistics/logistic.hpp"
#include "sixhop/engine/node_subset.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

class ClassPredictor {
 public:
  ClassPredictor(const Graph& graph, const NodeArray<std::uint32_t>& known,
                 const ClassOptions& options)
      : graph_(&graph),
        options_(&options),
        labelled_(graph, [&](Node node) { return known[node] != no_node; }),
        cases_(graph.visible(), {}),
        scores_(graph),
        found_{NodeArray<std::uint32_t>(graph, no_node), NodeArray<double>(graph, -1),
               std::min(options.folds, labelled_.size())} {
    const Permutation shuffle(labelled_.size(), options.seed);
    for (Count number = labelled_.mine().begin; number < labelled_.mine().end; ++number) {
      const Node node = labelled_.node(number);
      cases_[node] = {known[node], static_cast<std::uint32_t>(shuffle(number) % found_.folds)};
    }
    graph.halo().share(graph.comm(), graph.halo().all, cases_.data());
    if (graph.directed()) sides_.push_back(Side::in);
  }

  ClassPredictions run() && {
    const bool is_binary = options_->classes == 2;
    const Count curves = is_binary ? 1 : options_->classes;
    Count fold = 0;
    Supersteps steps(*graph_, "classes");
    steps.keep("predicted", found_.predicted);
    steps.keep("best", found_.scores);
    steps.keep("curves", found_.curves);
    steps.keep("coefficients", found_.coefficients);
    steps.keep("score", scores_);
    steps.keep("fold", fold);
    steps.run([&] {
      const auto wanted = static_cast<std::uint32_t>(is_binary ? 1 : found_.curves.size());
      if (options_->features.empty()) {
        for_each_node(*graph_,
                      [&](Node node) { scores_[node] = vote(node, wanted, cases_[node].fold); });
      } else {
        regress(wanted, fold < found_.folds ? static_cast<std::uint32_t>(fold) : no_node);
        fold = (fold + 1) % (found_.folds + 1);
      }
      if (fold == 0) conclude(wanted);
      steps.set_progress((static_cast<double>(found_.curves.size()) +
                          static_cast<double>(fold) / static_cast<double>(found_.folds + 1)) /
                         static_cast<double>(curves));
      return found_.curves.size() < curves;
    });
    return std::move(found_);
  }

 private:
  /// The nodes without a label are a fold of their own.
  struct Case {
    std::uint32_t label = no_node;
    std::uint32_t fold = no_node;
  };

  /// The share of the labelled neighbours that are of the class, outside `hidden`. One neighbour
  /// more, of their mean weight and of all classes alike, keeps a single vote from being certain.
  [[nodiscard]] double vote(Node node, std::uint32_t wanted, std::uint32_t hidden) const {
    double agreeing = 0;
    double total = 0;
    double voters = 0;
    for (const Side side : sides_) {
      const Adjacency& lists = graph_->adjacency(side);
      const double* const weights = graph_->weighted() ? graph_->weights(side).data() : nullptr;
      for (Count arc = lists.offsets[node]; arc < lists.offsets[node + 1]; ++arc) {
        __builtin_prefetch(&cases_[lists.targets[arc + 64]]);
        const Case other = cases_[lists.targets[arc]];
        const bool counts =
            other.label != no_node && other.fold != hidden && lists.targets[arc] != node;
        const double weight = counts ? (weights != nullptr ? weights[arc] : 1) : 0;
        agreeing += other.label == wanted ? weight : 0;
        total += weight;
        voters += weight > 0 ? 1 : 0;
      }
    }
    const auto classes = static_cast<double>(options_->classes);
    if (total == 0) return 1 / classes;
    return (agreeing * voters / total + 1 / classes) / (voters + 1);
  }

  void regress(std::uint32_t wanted, std::uint32_t hidden) {
    if (options_->uses_neighbours && odds_.empty()) odds_ = NodeArray<double>(*graph_);
    parallel_for(odds_.size(), [&](std::size_t node) {
      if (cases_[node].label == no_node && hidden != no_node) return;
      const double share = vote(static_cast<Node>(node), wanted, hidden);
      odds_[node] = std::log(share / (1 - share));
    });
    const auto describe = [&](Node node, std::vector<double>& row) -> std::span<const double> {
      row.clear();
      for (const NodeArray<double>& feature : options_->features) row.push_back(feature[node]);
      if (options_->uses_neighbours) row.push_back(odds_[node]);
      return row;
    };
    Examples training{options_->features.size() + (options_->uses_neighbours ? 1 : 0)};
    PerThread<std::vector<double>> rows;
    for_each_labelled([&](Node node) {
      if (cases_[node].fold != hidden)
        training.add(describe(node, rows.mine()), cases_[node].label == wanted);
    });
    const Logistic model(graph_->comm(), training);
    for_each_node(*graph_, [&](Node node) {
      if (cases_[node].fold == hidden)
        scores_[node] = model.probability(describe(node, rows.mine()));
    });
    if (hidden != no_node) return;
    std::vector<double>& coefficients = found_.coefficients.emplace_back();
    for (std::size_t at = 0; at < training.width; ++at)
      coefficients.push_back(model.coefficient(at));
  }

  void conclude(std::uint32_t wanted) {
    Examples held_out{1};
    for_each_labelled(
        [&](Node node) { held_out.add({&scores_[node], 1}, cases_[node].label == wanted); });
    found_.curves.push_back(find_roc(graph_->comm(), held_out.features, held_out.outcomes));
    for_each_node(*graph_, [&](Node node) {
      const double score = scores_[node];
      double& best = found_.scores[node];
      if (options_->classes == 2) {
        found_.predicted[node] = score == 0.5 ? no_node : std::uint32_t{score > 0.5};
      } else if (score >= best) {
        found_.predicted[node] = score == best ? no_node : wanted;
      }
      best = std::max(best, score);
    });
  }

  template <class Visit>
  void for_each_labelled(Visit visit) const {
    for (Count number = labelled_.mine().begin; number < labelled_.mine().end; ++number)
      visit(labelled_.node(number));
  }

  const Graph* graph_;
  const ClassOptions* options_;
  std::vector<Side> sides_{Side::out};
  NodeSubset labelled_;
  Buffer<Case> cases_;
  NodeArray<double> scores_;  ///< for the class at hand
  NodeArray<double> odds_;
  ClassPredictions found_;
};

}  // namespace

ClassPredictions predict_classes(const Graph& graph, const NodeArray<std::uint32_t>& known,
                                 const ClassOptions& options) {
  graph.require_memory("predicting labels", 70, 8);
  return ClassPredictor(graph, known, options).run();
}

}  // namespace sixhop
