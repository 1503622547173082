// Sorts the nodes of the whole graph, without any rank holding more than its share of them.
#pragma once

#include <bit>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Where this rank's nodes stand among all nodes.
struct Ranking {
  Buffer<Node> nodes;            ///< in order
  Buffer<std::uint32_t> places;  ///< of each of `nodes`, from 0
};

/// Collective. `keys` has one for each owned node, with that node in its lowest 32 bits.
[[nodiscard]] Ranking rank_keys(const Comm& comm, Buffer<__uint128_t> keys);

/// Collective: sorts by `value(node)`, a double that is not NaN, and then by `tie(node)`, a 32-bit
/// number that no two nodes share.
template <class Value, class Tie>
Ranking rank_nodes(const Graph& graph, Value value, Tie tie) {
  Buffer<__uint128_t> keys(graph.owned());
  for_each_node(graph, [&](Node node) {
    // Adding zero makes -0 equal to 0. The flips make the bits sort as the numbers do.
    const auto bits = std::bit_cast<std::uint64_t>(value(node) + 0.0);
    const std::uint64_t order = bits >> 63 != 0 ? ~bits : bits | std::uint64_t{1} << 63;
    keys[node] = __uint128_t{order} << 64 | std::uint64_t{tie(node)} << 32 | node;
  });
  return rank_keys(graph.comm(), std::move(keys));
}

}  // namespace sixhop
