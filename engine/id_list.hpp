#pragma once

#include <span>
#include <vector>

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// The ids of some nodes, which any rank may own.
struct IdList {
  IdKind kind = IdKind::numbers;
  std::vector<std::uint64_t> numbers;  ///< for `IdKind::numbers`
  TextList texts;                      ///< for the other kinds
};

/// Collective: the ids of the nodes with these global indices, in the same order.
[[nodiscard]] IdList fetch_ids(const Graph& graph, std::span<const std::uint32_t> indices);

/// Collective: the global indices of the ids of all `lists`, in order. The graph must have them.
[[nodiscard]] std::vector<std::uint32_t> find_indices(const Graph& graph,
                                                      std::span<const TextList> lists);

}  // namespace sixhop
