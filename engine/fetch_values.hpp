#pragma once

#include <span>
#include <vector>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/owner_query.hpp"

namespace sixhop {

/// Collective: the values of the nodes with these global indices, whichever ranks own them.
template <class T>
std::vector<T> fetch_values(const Graph& graph, const NodeArray<T>& values,
                            std::span<const std::uint32_t> indices) {
  std::vector<T> answers(indices.size());
  OwnerQuery(graph.comm(), graph.partition(), indices)
      .answer([&](std::size_t position) { return values[graph.node_at(position)]; },
              answers.data());
  return answers;
}

}  // namespace sixhop
