#pragma once

#include <optional>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// A column of the node table that has few distinct values.
struct Categories {
  std::vector<std::string> names;    ///< in order: by size if all are numbers, else bytewise
  NodeArray<std::uint32_t> numbers;  ///< in `names`, or `no_node` for a cell without a value
};

/// Collective: nothing if there are more than `most` values.
[[nodiscard]] std::optional<Categories> find_categories(const Graph& graph, const Attribute& column,
                                                        std::size_t most);

}  // namespace sixhop
