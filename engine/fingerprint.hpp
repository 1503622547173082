#pragma once

#include <string>

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Collective: a hash of the ids, arcs, weights and attributes. It does not depend on the rank
/// count or on where the graph came from. Checkpoints hold it, so its definition must not change.
[[nodiscard]] std::string fingerprint(const Graph& graph);

}  // namespace sixhop
