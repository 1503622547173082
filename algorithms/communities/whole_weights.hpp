#pragma once

#include <cmath>

#include "sixhop/algorithms/connectivity/components.hpp"

namespace sixhop {

/// An undirected graph whose weights are whole numbers with a total below 2^52. Their sums in
/// doubles are exact, so that no order of adding can change a decision.
class WholeWeights {
 public:
  /// Collective. Unless the weights are whole already, it scales and rounds them.
  explicit WholeWeights(const Graph& graph, bool are_whole = false);

  [[nodiscard]] const Graph& graph() const { return *graph_; }
  /// A loop counts twice.
  [[nodiscard]] double strength(Node node) const { return strengths_[node]; }
  [[nodiscard]] double total_strength() const { return total_; }

  /// Calls `visit(other end, weight)` for each edge of `node`. A loop has twice its weight.
  template <class Visit>
  void for_each_edge(Node node, Visit visit) const {
    const Range arcs = lists_->arcs(node);
    const Node* const targets = lists_->targets.data();
    for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
      // Adding 2^52 rounds to a whole number on any instruction set.
      const double weight = weights_ != nullptr ? weights_[arc] * scale_ + 0x1p52 - 0x1p52 : 1;
      visit(targets[arc], targets[arc] == node ? 2 * weight : weight);
    }
  }

  /// Collective: at each index, the strength of the nodes that have it as their label.
  [[nodiscard]] NodeArray<double> strength_by(const Labels& labels) const;

 private:
  const Graph* graph_;
  const Adjacency* lists_;
  const double* weights_;
  double scale_ = 1;
  NodeArray<double> strengths_;
  double total_ = 0;
};

/// Collective: a copy that has the labels of ghosts too.
[[nodiscard]] Labels with_ghosts(const Graph& graph, const Labels& labels);
/// Each node's own index.
[[nodiscard]] Labels singletons(const Graph& graph);

}  // namespace sixhop
