#pragma once

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/spread_rows.hpp"

namespace sixhop {

/// A node of this rank, and the global index of any other.
struct NodePair {
  Node node;
  std::uint32_t other;
};

/// Common neighbours, Jaccard's share, and Adamic and Adar's (2003) sum of 1 / ln(degree).
using PairScores = std::array<double, 3>;

/// What pairs of nodes share, in an undirected graph without loops. All calls are collective.
/// Memory: 4 bytes an arc, and 12 a node and a ghost.
class PairScorer {
 public:
  explicit PairScorer(const Graph& graph);

  [[nodiscard]] std::vector<PairScores> score(std::span<const NodePair> pairs);

  /// For each of `nodes` in turn, up to `count` others that it has no edge to, best first by the
  /// Adamic-Adar score over the common neighbours of degree up to `most_degree`.
  [[nodiscard]] std::vector<NodePair> propose(std::span<const Node> nodes, Count count,
                                              Count most_degree);

 private:
  const Graph* graph_;
  SpreadRows<std::uint32_t> lists_;
  NodeArray<std::uint32_t> degrees_;  ///< with ghosts
  Buffer<double> rarities_;           ///< 1 / ln(degree), likewise
};

}  // namespace sixhop
