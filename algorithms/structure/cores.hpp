// Core numbers. The k-core is the largest subgraph in which each node has at least k neighbours,
// and a node's core number is the greatest k whose core has it. Loops are ignored.
//
// The method peels nodes level by level (Kabir and Madduri 2017). A rank peels as far as it can by
// itself in each superstep. Memory: 16 bytes a node and 8 a ghost.
#pragma once

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Collective. The graph must be undirected; see `Underlying`.
[[nodiscard]] NodeArray<std::uint32_t> core_numbers(const Graph& graph);

}  // namespace sixhop
