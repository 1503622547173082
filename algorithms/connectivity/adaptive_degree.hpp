// Removes the node of highest current degree, again and again.
//
// The nodes of the highest degree are taken in the order of their ties, and each that goes lowers
// its neighbours below that degree. So a rank can settle every node that no neighbour on another
// rank goes before, and the result is exact at any size. Memory: 24 bytes a node and 12 a ghost.
#pragma once

#include "sixhop/algorithms/connectivity/removal.hpp"

namespace sixhop {

/// Collective: each node's degree when it goes. Nodes go in falling order of this, and then of
/// their ties. The graph must be undirected.
[[nodiscard]] NodeArray<std::uint32_t> degrees_at_removal(const Graph& graph, const Ties& ties);

}  // namespace sixhop
