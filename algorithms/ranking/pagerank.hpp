// PageRank: the stationary distribution of a walk that follows an arc with probability `damping`,
// and otherwise, or at a dead end, jumps to a node drawn from the teleport vector (Page et al.
// 1999).
//
// The method is power iteration, in which nodes send only the change in their rank. Changes shrink,
// so four-byte messages reach any tolerance; what rounding holds back is sent in the next step.
// Memory: 16 bytes a node, 8 more with weights, two messages for each node and one for each ghost.
#pragma once

#include <optional>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct PageRankOptions {
  double damping = 0.85;
  /// Stop when a step changes the ranks by less than this in all (L1).
  double tolerance = 1e-9;
  Count max_iterations = 10000;
  /// Take exactly this many steps from the uniform vector, whatever the change.
  std::optional<Count> iterations;
  /// Each node's share of the jumps, in any unit. By default all are equal.
  const NodeArray<double>* teleport = nullptr;
  /// Graphs with more nodes than this send four-byte messages, unless they have weights.
  Count wide_messages_up_to = Count{1} << 17;
};

struct PageRank {
  NodeArray<double> rank;
  Count iterations = 0;
  double residual = 0;  ///< the L1 change of the last step
  bool converged = false;
};

/// Collective. Follows the graph's weights, if it has any. The result is the same, bit for bit, on
/// any number of ranks and threads.
[[nodiscard]] PageRank pagerank(const Graph& graph, const PageRankOptions& options = {});

/// Collective: PageRank without `options.teleport` and with it, from the same sweeps over the arcs.
[[nodiscard]] std::array<PageRank, 2> plain_and_personal_pagerank(const Graph& graph,
                                                                  const PageRankOptions& options);

/// Collective: PageRank without the walks of up to T steps, for T = 1 to `most` (Becchetti et al.
/// 2006). That is the plain `rank`, taken T + 1 steps further without jumps.
[[nodiscard]] std::vector<NodeArray<double>> truncated_pageranks(const Graph& graph,
                                                                 const NodeArray<double>& rank,
                                                                 Count most);

}  // namespace sixhop
