// Components, each named by its least index.
#pragma once

#include "sixhop/engine/reduce.hpp"

namespace sixhop {

/// For each node, the global index that names its component.
using Labels = NodeArray<std::uint32_t>;

/// Collective: the components of the graph without its direction.
///
/// A short search from a hub takes most of a small-world graph at a fraction of its arcs. Each rank
/// joins the rest by union-find, and then trees hook across ranks in O(log n) supersteps (Shiloach
/// and Vishkin 1982). Memory: 8 bytes a node, and up to 24 a ghost.
[[nodiscard]] Labels weak_components(const Graph& graph);

struct Census {
  /// At the node that names a component, how many others it has; elsewhere zero.
  NodeArray<std::uint32_t> others;
  /// How many components there are of each size.
  Histogram sizes;
  Count count = 0;
  Count largest = 0;
  Index largest_label = 0;
};

/// Collective.
[[nodiscard]] Census take_census(const Graph& graph, const Labels& labels);

}  // namespace sixhop
