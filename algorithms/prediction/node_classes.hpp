// Predicts the class of each node from those of its neighbours (Macskassy and Provost 2007), and
// optionally from features by logistic regression, one class against the rest.
//
// The labelled nodes are dealt into folds. Nothing that scores a node, the regression's training
// data included, sees a label of that node's fold. Memory: 70 bytes a node and 8 a ghost, and 8 a
// labelled node for each feature.
#pragma once

#include "sixhop/algorithms/statistics/roc.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct ClassOptions {
  Count classes = 2;
  Count folds = 10;  ///< as many as there are labelled nodes leaves one out at a time
  bool uses_neighbours = true;
  std::vector<NodeArray<double>> features;  ///< NaN is a missing value
  std::uint64_t seed = 1;
};

struct ClassPredictions {
  NodeArray<std::uint32_t> predicted;  ///< `no_node` where two classes tie
  /// Of the predicted class; of class 1 if there are only two.
  NodeArray<double> scores;
  Count folds = 0;
  /// For each class; only for class 1 if there are two.
  std::vector<Roc> curves;
  /// Likewise, of the regression on all labelled nodes: for the features, and then the neighbours.
  std::vector<std::vector<double>> coefficients;
};

/// Collective. `known` has each node's class from 0, or `no_node`. Each class must occur. A node's
/// neighbours are those of its in- and out-lists, by the graph's weights if it has any.
[[nodiscard]] ClassPredictions predict_classes(const Graph& graph,
                                               const NodeArray<std::uint32_t>& known,
                                               const ClassOptions& options);

}  // namespace sixhop
