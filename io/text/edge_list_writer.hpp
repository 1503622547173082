#pragma once

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// Collective: writes each edge once, in the order of ids, with its weight if the graph has any.
/// The heading is all comments, which other tools skip. Errors name `shown`.
void write_edge_list(const Graph& graph, const Path& path, const Path& shown, char delimiter);

}  // namespace sixhop
