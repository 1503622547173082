// Exact triangle counts for each node.
//
// Nodes are ordered by falling degree, and each keeps a sorted list of its earlier neighbours. A
// triangle is found at its middle node, which marks its own list and scans those of its later
// neighbours as far as itself (Schank and Wagner 2005). A list goes once to each rank that has a
// ghost of its node, in as many supersteps as keep a rank's guests no larger than its own arcs.
// Memory: 4 bytes an edge, and 24 a node or ghost.
#pragma once

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Collective: the triangles at each node of an undirected graph.
[[nodiscard]] NodeArray<Count> count_triangles(const Graph& graph);

/// The same, but a triangle counts twice at a node if the edge across from it is `doubled`, which
/// has a flag for each arc. The graph may have up to 2^31 nodes.
[[nodiscard]] NodeArray<Count> count_triangles(const Graph& graph, const Buffer<bool>& doubled);

}  // namespace sixhop
