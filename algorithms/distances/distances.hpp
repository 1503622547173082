// The distribution of hop distances, from breadth-first searches out of all nodes or a sample.
//
// Sources are drawn without replacement among the nodes that have a way out, since the others reach
// nothing. A superstep is one batch of searches.
#pragma once

#include "sixhop/algorithms/distances/hop_sample.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

struct Distances {
  HopCurve curve;
  bool exact = false;
  /// How many sources have each eccentricity, from 0. If `exact`, all nodes are sources.
  std::vector<Count> eccentricities;
};

/// Collective. The result is exact if `sources` is at least the number of nodes with a way out.
[[nodiscard]] Distances distances(const Graph& graph, Count sources, std::uint64_t seed);

}  // namespace sixhop
