#pragma once

#include "sixhop/engine/reduce.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// Collective: reads a table with the length of a chain in each row, and perhaps, in a second
/// column, how many chains have it.
[[nodiscard]] Histogram read_chain_lengths(const Runtime& runtime, const Path& path);

}  // namespace sixhop
