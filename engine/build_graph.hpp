#pragma once

#include "sixhop/engine/builder/edge_list.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

struct BuildOptions {
  Direction direction = Direction::unstated;
  /// Records of a list without weights weigh 1.
  WeightRules weights;
};

/// Collective: refuses a graph that `build_graph` could not fit in the memory budget.
void require_build_memory(const Comm& comm, double records, double nodes,
                          const WeightRules& weights);

/// Collective: makes a partitioned graph of the records that all ranks hold.
[[nodiscard]] Graph build_graph(Runtime& runtime, EdgeList edges, const BuildOptions& options);

}  // namespace sixhop
