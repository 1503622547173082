#pragma once

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/builder/sort_rows.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// A graph whose direction is settled, with its lists still in terms of keys.
struct KeyedGraph {
  GraphFacts facts;
  Partition keys;
  ListedArcs arcs;
  NodeIds ids;  ///< of this rank's keys
  /// If set, a key without arcs is a node only if its bit here is.
  std::optional<Bitmap> named;
};

/// Collective: arranges the nodes, links the ghosts, and rewrites the lists in terms of them.
[[nodiscard]] Graph lay_out(Runtime& runtime, KeyedGraph keyed);

}  // namespace sixhop
