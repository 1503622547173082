#pragma once

#include <optional>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// Whether a graph saved under this name is a graph store. Otherwise it is an edge list.
[[nodiscard]] bool names_graph_store(const Path& path);

struct SaveOptions {
  /// Replace a file that sixhop wrote. Any other is never replaced.
  bool overwrite = false;
  std::vector<Path> inputs;
};

/// Collective: throws if `save_graph` would refuse `path`, so that a caller can ask before loading.
void require_savable(const Comm& comm, const Path& path, const SaveOptions& options);

/// Collective: writes the graph in the format that the name implies. The file appears whole or not
/// at all. An edge list cannot hold isolated nodes or attributes; if there are any, they go to a
/// node table beside it, whose path is returned.
std::optional<Path> save_graph(const Graph& graph, const Path& path,
                               const SaveOptions& options = {});

}  // namespace sixhop
