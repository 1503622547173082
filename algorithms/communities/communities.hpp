// Groups of nodes with many edges among them. All calls are collective, and give the same answer on
// any number of ranks and threads.
#pragma once

#include "sixhop/algorithms/connectivity/components.hpp"

namespace sixhop {

struct LouvainOptions {
  /// Above 1 favours small communities, and below 1 large ones.
  double resolution = 1;
  /// Of moves, at each level.
  Count most_rounds = 32;
  std::uint64_t seed = 1;
};

/// The Louvain method (Blondel et al. 2008) on an undirected graph, with its weights. Nodes move to
/// the neighbouring community that raises the modularity most, communities become nodes, and so on.
/// Last, the graph's own nodes move once more. A community is named by its least index.
///
/// Memory: 45 bytes a node and a ghost, and the graph of the first communities while it is built.
[[nodiscard]] Labels louvain(const Graph& graph, const LouvainOptions& options = {});

struct Propagation {
  Labels labels;
  Count iterations = 0;
  bool settled = false;  ///< whether the last iteration changed nothing
};

/// Label propagation (Raghavan et al. 2007) as Graphalytics defines it: all nodes at once take the
/// commonest label of their in- and out-neighbours, or the least of those. Memory: 8 bytes a node.
[[nodiscard]] Propagation propagate_labels(const Graph& graph, Count most_iterations);

/// Of an undirected graph that has some weight. A label may be any global index.
[[nodiscard]] double modularity(const Graph& graph, const Labels& labels, double resolution = 1);

/// Replaces each label by the least index that has it.
[[nodiscard]] Labels name_by_least(const Graph& graph, const Labels& labels);

}  // namespace sixhop
