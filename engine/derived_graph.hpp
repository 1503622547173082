// Graphs made from other graphs. Nodes stay on their ranks, and keep their ids and attributes. All
// calls are collective.
#pragma once

#include <absl/functional/function_ref.h>

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// The nodes for which `keep(node)` holds, and the edges among them. One must be kept.
[[nodiscard]] Graph induced_subgraph(const Graph& graph, absl::FunctionRef<bool(Node)> keep);

/// Each arc as an edge, without weights. Every node has the index that it has in `graph`.
[[nodiscard]] Graph without_direction(const Graph& graph);

/// Adds those `ids` that it lacks, as isolated nodes. They must be of its kind; any rank may list
/// any.
[[nodiscard]] Graph with_nodes(Graph graph, const TextList& ids);

}  // namespace sixhop
