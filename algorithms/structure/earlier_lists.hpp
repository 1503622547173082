#pragma once

#include <vector>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Puts the nodes of an undirected graph in an order that starts with the hubs, and lists for each
/// the *places* of its neighbours that come before it. A list is its size, and then the places in
/// ascending order.
class EarlierLists {
 public:
  /// Collective. With `flags`, one for each arc, every place is doubled, and an entry has its arc's
  /// flag added.
  EarlierLists(const Graph& graph, const bool* flags);

  /// Of any visible node.
  [[nodiscard]] const std::uint32_t* places() const { return places_.data(); }
  /// Of owned nodes, and of the ghosts that `invite` last took.
  [[nodiscard]] const std::uint32_t* const* lists() const { return lists_.data(); }
  [[nodiscard]] std::span<const std::uint32_t> earlier(Node node) const {
    return {lists_[node] + 1, *lists_[node]};
  }

  /// One of `count` parts of the nodes, where `count` is a power of two.
  struct Share {
    std::uint32_t number = 0;
    std::uint32_t count = 1;

    [[nodiscard]] bool has(std::uint32_t place) const {
      return (place / 2 & (count - 1)) == number;
    }
  };

  /// Collective: into how many shares the ghosts must be cut for their lists to fit.
  [[nodiscard]] std::uint32_t shares_needed() const;
  /// Collective: fetches the lists of these ghosts, in place of the last ones.
  void invite(Share share);

 private:
  /// Returns whether places follow the order that the graph's own lists have.
  bool assign_places(unsigned shift);
  void list_run(Range nodes, const bool* flags, bool needs_sorting,
                std::vector<std::uint32_t>& draft);

  const Graph* graph_;
  Buffer<std::uint32_t> places_;
  Buffer<const std::uint32_t*> lists_;
  Buffer<std::uint32_t> entries_;
  Count used_ = 0;
  std::vector<std::vector<std::uint32_t>> guests_;
};

}  // namespace sixhop
