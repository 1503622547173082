#pragma once

#include "sixhop/engine/build_graph.hpp"
#include "sixhop/io/formats/inputs.hpp"

namespace sixhop {

/// Collective.
[[nodiscard]] Graph load_graph(Runtime& runtime, const Inputs& inputs, const LoadOptions& options);

/// Collective: reads files of any format, directories of part files, or `-` for standard input.
[[nodiscard]] inline Graph load_graph(Runtime& runtime, const std::vector<Path>& paths,
                                      const LoadOptions& options = {}) {
  return load_graph(runtime, Inputs(runtime.comm, paths, options), options);
}

}  // namespace sixhop
