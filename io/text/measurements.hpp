#pragma once

#include "sixhop/engine/runtime.hpp"
#include "sixhop/engine/text_list.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// The same on all ranks.
struct Measurements {
  TextList variables;
  Count samples = 0;
  std::vector<double> values;  ///< variable after variable; NaN where there is none
};

/// Collective: reads a table of numbers with a column for each variable, or a row for each. The
/// first row and the first column may hold names; variables without one are numbered from 1.
[[nodiscard]] Measurements read_measurements(const Runtime& runtime, const Path& path,
                                             bool variables_in_rows, std::optional<bool> header);

}  // namespace sixhop
