// The strong components that a rank can find without a message, by Tarjan's search (1972).
#pragma once

#include "sixhop/algorithms/connectivity/components.hpp"

namespace sixhop {

/// Paths follow only arcs within one part, and nodes of part 0 are left alone. Each node with no
/// path to a ghost gets part 0, and as its label the index of one member of its component. `parts`
/// has entries for ghosts. Memory: 4 bytes a node, and 16 for each node of the deepest search.
void settle_closed_components(const Graph& graph, NodeArray<std::uint32_t>& parts, Labels& labels);

}  // namespace sixhop
