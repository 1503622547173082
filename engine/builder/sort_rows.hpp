#pragma once

#include "sixhop/engine/builder/arc_buckets.hpp"
#include "sixhop/engine/builder/rows.hpp"

namespace sixhop {

/// A graph's arcs by source and by target. An undirected graph has only `out`.
struct ListedArcs {
  Rows out;
  Rows in;
};

/// Sorts each bucket into rows, merging repeats by `rules`, and frees it. `records` is their
/// number on all ranks.
[[nodiscard]] ListedArcs sort_rows(ArcBuckets& buckets, Count records, const WeightRules& rules);

}  // namespace sixhop
