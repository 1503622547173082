// The graph store: a whole graph in one HDF5 file that any number of ranks can read.
// docs/formats.md gives the layout.
#pragma once

#include "sixhop/io/hdf5/shared_file.hpp"
#include "sixhop/io/load_options.hpp"

namespace sixhop {

inline constexpr Format graph_store_format{"sixhop graph store", 1};

/// Collective: writes and syncs `path`. Errors name `shown`. `origin` is kept as an attribute.
void write_graph_store(const Graph& graph, const Path& path, const Path& shown,
                       const std::string& origin = "");

/// Collective.
[[nodiscard]] Graph read_graph_store(Runtime& runtime, const Path& path,
                                     const LoadOptions& options);

}  // namespace sixhop
