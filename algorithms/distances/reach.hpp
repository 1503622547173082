// The nodes within some hops of one node, without their distances.
#pragma once

#include <vector>

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

struct Reach {
  Bitmap nodes;                 ///< of this rank's own
  std::vector<Count> nodes_at;  ///< for each distance, from 0
  bool finished = false;        ///< whether more hops would find no more
};

/// Collective.
[[nodiscard]] Reach reach(const Graph& graph, Index source, Count most_hops, Side side = Side::out);

/// Collective: the node with the most ways out. It is nearly always in the largest component.
[[nodiscard]] Index largest_hub(const Graph& graph);

/// What the first hops from the largest hub show of whether searches from many sources meet.
struct HopSpread {
  double hops = 0;   ///< over which most nodes' distances spread
  double width = 0;  ///< nodes at one of those distances
};

/// Collective.
[[nodiscard]] HopSpread probe_spread(const Graph& graph);

}  // namespace sixhop
