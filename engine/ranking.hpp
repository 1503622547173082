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

/// Collective: sorts the items of all ranks by `value(item)`, a double that is not NaN, and then by
/// `tie(item)`, a 32-bit number. This rank has `items`, such as its nodes. Items that are equal in
/// both get their places in an order that depends on the ranks.
template <class Value, class Tie>
Ranking rank_items(const Comm& comm, Node items, Value value, Tie tie) {
  Buffer<__uint128_t> keys(items);
  parallel_for(items, [&](std::size_t at) {
    const auto item = static_cast<Node>(at);
    // Adding zero makes -0 equal to 0. The flips make the bits sort as the numbers do.
    const auto bits = std::bit_cast<std::uint64_t>(value(item) + 0.0);
    const std::uint64_t order = bits >> 63 != 0 ? ~bits : bits | std::uint64_t{1} << 63;
    keys[item] = __uint128_t{order} << 64 | std::uint64_t{tie(item)} << 32 | item;
  });
  return rank_keys(comm, std::move(keys));
}

/// Collective: the same for nodes, no two of which may share a `tie`.
template <class Value, class Tie>
Ranking rank_nodes(const Graph& graph, Value value, Tie tie) {
  return rank_items(graph.comm(), graph.owned(), value, tie);
}

}  // namespace sixhop
