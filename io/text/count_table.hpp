#pragma once

#include "sixhop/engine/reduce.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

struct CountColumns {
  std::string value;
  std::string count;  ///< which may also be called "count"
  Count least = 0;    ///< of a value
};

/// Collective: reads a table with a whole number in each row, and perhaps, in a second column, how
/// often it occurs. The columns may come in any order under these names.
[[nodiscard]] Histogram read_counts(const Runtime& runtime, const Path& path,
                                    const CountColumns& names);

}  // namespace sixhop
