// Removal curves for several orders of one graph.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sixhop/algorithms/connectivity/removal.hpp"
#include "sixhop/engine/derived_graph.hpp"

namespace sixhop {

/// Collective: the key of each node of `graph`; the highest goes first.
using RemovalOrder = std::function<NodeArray<double>(
    const Graph& graph, const Underlying& undirected, const Ties& ties)>;

/// The degree in the undirected graph, to which a loop adds 2.
[[nodiscard]] RemovalOrder by_degree();
[[nodiscard]] RemovalOrder by_adaptive_degree();
[[nodiscard]] RemovalOrder by_chance(std::uint64_t seed);
/// Follows the graph's direction and weights.
[[nodiscard]] RemovalOrder by_pagerank();
[[nodiscard]] RemovalOrder by_core();
/// The total weight of a node's arcs in both directions. The graph needs weights.
[[nodiscard]] RemovalOrder by_strength();

struct RemovalCurves {
  std::vector<double> robustness;  ///< for each order
  /// `steps` + 1 rows for each order, in turn.
  SpreadList<RemovalPoint> points;
  Count steps = 0;
};

/// Collective: records each curve at `steps` even steps, or at every node if there are fewer.
[[nodiscard]] RemovalCurves removal_curves(const Graph& graph,
                                           const std::vector<RemovalOrder>& orders,
                                           const Ties& ties, Count steps);

}  // namespace sixhop
