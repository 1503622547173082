// Breadth-first search: the fewest arcs from one node to each of the others.
//
// One superstep for each hop. Memory: 4 bytes a node, and the frontier.
#pragma once

#include <vector>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

using Hops = std::uint32_t;
inline constexpr Hops unreached = std::numeric_limits<Hops>::max();

struct Bfs {
  NodeArray<Hops> distance;
  /// How many nodes are at each distance, from the source itself up to its eccentricity.
  std::vector<Count> nodes_at;
};

/// A search ends with the hop that gets it to either of these. Nodes beyond are `unreached`.
struct Horizon {
  Count hops = max_nodes;
  Count nodes = max_nodes;
};

/// Collective. With `Side::in`, gives the distances to `source`.
[[nodiscard]] Bfs bfs(const Graph& graph, Index source, Side side = Side::out,
                      Horizon horizon = {});

}  // namespace sixhop
