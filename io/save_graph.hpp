#pragma once

#include <optional>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

enum class SavedFormat : std::uint8_t { edge_list, matrix_market, metis, graphml, store };

/// What the name of a file implies. Throws on one of a format that sixhop does not write.
[[nodiscard]] SavedFormat saved_format(const Path& path);

struct SaveOptions {
  /// Replace a file that sixhop wrote. Any other is never replaced.
  bool overwrite = false;
  std::vector<Path> inputs;
};

/// Collective: throws if `save_graph` would refuse `path`, so that a caller can ask before loading.
void require_savable(const Comm& comm, const Path& path, const SaveOptions& options);

/// What the format of a file could not hold, and the node table beside it that does.
struct Remainder {
  Path node_table;
  std::string what;
};

/// Collective: writes the graph in the format that the name implies. The file appears whole or not
/// at all.
std::optional<Remainder> save_graph(const Graph& graph, const Path& path,
                                    const SaveOptions& options = {});

}  // namespace sixhop
