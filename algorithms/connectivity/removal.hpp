// How a graph falls apart as its nodes are removed, exactly, at every step.
//
// Nodes are put back in reverse order, with union-find (Newman and Ziff 2000). The trees are spread
// over the ranks. Each superstep takes one window of time: all ranks reduce its edges to links
// between distinct trees, and one rank replays those. Memory: up to 45 bytes a node and 12 a ghost.
#pragma once

#include <array>
#include <optional>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/spread_list.hpp"

namespace sixhop {

/// Of nodes with equal keys, the one with the least tie goes first.
class Ties {
 public:
  /// By id.
  Ties() = default;
  /// By a hash, since ids often carry age or place.
  Ties(const Graph& graph, std::uint64_t seed)
      : shuffle_(std::in_place, std::bit_ceil(graph.node_count()), seed) {}

  /// Below `no_node`, and different for each index.
  std::uint32_t operator()(Index index) const {
    if (!shuffle_) return static_cast<std::uint32_t>(index);
    const Index tie = (*shuffle_)(index);
    return static_cast<std::uint32_t>(tie != no_node ? tie : (*shuffle_)(tie));
  }

 private:
  std::optional<Permutation> shuffle_;
};

/// Edges deleted, the size of the largest component, and the number of components.
using RemovalPoint = std::array<Count, 3>;

/// Which points of a curve to record, and where.
struct RemovalRows {
  /// How many nodes are gone at point `point`, which runs from 0 to `steps`.
  [[nodiscard]] Count removed(Count point) const { return point * nodes / steps; }

  [[nodiscard]] std::uint32_t row(Count point) const {
    return static_cast<std::uint32_t>(first_row + point);
  }

  Count nodes = 0;
  Count steps = 0;  ///< from 1 to `nodes`
  SpreadList<RemovalPoint>* list = nullptr;
  Count first_row = 0;
};

/// Collective: removes the nodes of an undirected graph, highest key first, and returns the
/// robustness: the largest component's share of all nodes, averaged over 1 to n removals
/// (Schneider et al. 2011). No key may be NaN.
[[nodiscard]] double remove_nodes(const Graph& graph, const NodeArray<double>& keys,
                                  const Ties& ties, const RemovalRows& rows);

}  // namespace sixhop
