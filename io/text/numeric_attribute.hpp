#pragma once

#include <string_view>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// The column of the node table with this name, in any letter case, or an error that lists them.
[[nodiscard]] const Attribute& find_attribute(const Graph& graph, std::string_view name);

/// Collective: a column of the node table as numbers. `name` may be in any letter case. A node
/// whose cell is empty, NA, N/A, NULL or NaN gets `missing`, and a note says how many do.
[[nodiscard]] NodeArray<double> numeric_attribute(const Graph& graph, std::string_view name,
                                                  double missing);

/// Collective: the same with NaN for what is missing, and an error for an infinity.
[[nodiscard]] NodeArray<double> finite_attribute(const Graph& graph, std::string_view name);

/// Collective: whether each cell is a number or has no value.
[[nodiscard]] bool is_numeric(const Graph& graph, const Attribute& column);

}  // namespace sixhop
