#pragma once

#include <optional>

#include "sixhop/engine/builder/arrange.hpp"
#include "sixhop/engine/halo.hpp"
#include "sixhop/engine/partition.hpp"

namespace sixhop {

/// The node that stands for each key in a rank's rows.
struct KeyMap {
  /// Set where a table over all keys would outgrow the rank's share of the graph.
  std::optional<BitRanks> present;
  Buffer<Node> nodes;

  [[nodiscard]] std::size_t place(std::size_t key) const {
    return present ? present->rank(key) : key;
  }
};

struct Ghosts {
  Halo halo;
  KeyMap keys;
  Node visible = 0;
};

/// Collective: finds the neighbours that other ranks own, and agrees their order with the owners.
[[nodiscard]] Ghosts link_ghosts(const Comm& comm, const ListedArcs& arcs, const Partition& keys,
                                 const Arrangement& arrangement);

}  // namespace sixhop
