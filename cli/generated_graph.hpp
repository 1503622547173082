// Graphs named on the command line as `gen:MODEL,KEY=VALUE,...`.
#pragma once

#include <string>

#include "sixhop/io/load_options.hpp"

namespace sixhop {

[[nodiscard]] inline bool names_generated_graph(std::string_view name) {
  return name.starts_with("gen:");
}

/// Collective.
[[nodiscard]] Graph generate_graph(Runtime& runtime, const std::string& name, std::uint64_t seed,
                                   const LoadOptions& options);

}  // namespace sixhop
