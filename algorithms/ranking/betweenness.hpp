// Betweenness: for each node, the sum over pairs of other nodes of the share of their shortest
// paths that pass through it (Brandes 2001).
//
// A superstep searches from eight sources at once, out and back. Nodes pull from their lists, so
// the result is the same bit for bit on any ranks. Memory: 170 bytes a node and 64 a ghost, and
// twice that where the counts of paths outgrow a double.
#pragma once

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct Betweenness {
  NodeArray<double> scores;
  /// Half of each score's 95% interval; empty if the scores are exact, or from one source.
  NodeArray<double> margins;
  Count sources = 0;
};

/// Collective. With fewer `sources` than nodes, draws them uniformly and scales the sums up.
[[nodiscard]] Betweenness betweenness(const Graph& graph, Count sources, std::uint64_t seed);

}  // namespace sixhop
