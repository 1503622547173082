// The exact diameter: the greatest distance from one node to another that it reaches.
//
// Searches from a central node and from a far one bound the eccentricities of the others (Takes and
// Kosters 2011; Crescenzi et al. 2013). Nodes that the bounds leave open are searched in growing
// batches. Where nearly all nodes have the same eccentricity, as in a ring or a uniform random
// graph, it takes a search from most nodes.
#pragma once

#include "sixhop/engine/graph.hpp"

namespace sixhop {

struct Diameter {
  Count hops = 0;
  Count searches = 0;
};

/// Collective.
[[nodiscard]] Diameter diameter(const Graph& graph);

}  // namespace sixhop
