#pragma once

#include "sixhop/engine/sweep.hpp"

namespace sixhop {

/// The Markov chain of a random walk, by weight if the graph has weights. Every node must have a
/// way out. All calls are collective.
class Chain {
 public:
  explicit Chain(const Graph& graph);

  /// The total weight of a node's ways out.
  [[nodiscard]] double strength(Node node) const { return strength_[node]; }
  /// Moves a distribution on by one step. The lazy walk stays put half of the time.
  void step(NodeArray<double>& distribution, bool lazy);

 private:
  const Graph* graph_;
  NodeArray<double> strength_;
  Sweep<Sum<double>> sweep_;
};

/// The greatest common divisor of the lengths of all cycles of a strongly connected graph, or zero
/// if it has none.
[[nodiscard]] Count period(const Graph& graph);

}  // namespace sixhop
