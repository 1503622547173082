#pragma once

#include "sixhop/engine/builder/sort_rows.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Collective: decides from `stated` and the arcs whether the graph is directed, and if it is not,
/// folds `arcs` into `arcs.out`. Returns the facts about edges; those about nodes are left at zero.
/// `first_key` is the key of this rank's first row.
[[nodiscard]] GraphFacts settle_direction(const Comm& comm, ListedArcs& arcs, Index first_key,
                                          Direction stated, Count records);

}  // namespace sixhop
