// Shortest paths: the least total weight from one node to each of the others.
//
// Nodes pass on each improvement, the nearest first. Memory: 16 bytes a node, 8 a ghost, and the
// frontier.
#pragma once

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Collective. The graph needs weights, none negative. A node that no path reaches is at infinity.
[[nodiscard]] NodeArray<double> shortest_paths(const Graph& graph, Index source,
                                               Side side = Side::out);

}  // namespace sixhop
