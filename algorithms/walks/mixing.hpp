// How fast a random walk on a strongly connected graph forgets its start (Levin, Peres and Wilmer
// 2009). Memory: about 320 bytes a node and 12 a ghost.
#pragma once

#include <optional>
#include <vector>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct MixingOptions {
  Index start = 0;
  /// The curve ends when it is this low, or after `most_steps`.
  double epsilon = 0.01;
  Count most_steps = 10000;
  /// Follow the curve for exactly so many steps.
  std::optional<Count> steps;
  Count most_products = 100000;
};

struct Mixing {
  Count period = 0;
  /// The largest modulus among the eigenvalues other than 1. If the period is above 1, that is 1,
  /// and this is the lazy walk's.
  double lambda_star = 0;
  double residual = 0;
  bool converged = true;
  NodeArray<double> stationary;
  /// The distance from `stationary` after each step, from 0, and where the walk is after the last.
  std::vector<double> total_variation;
  NodeArray<double> last;
};

/// Collective. The graph must be strongly connected, with at least one edge.
[[nodiscard]] Mixing mixing(const Graph& graph, const MixingOptions& options);

}  // namespace sixhop
