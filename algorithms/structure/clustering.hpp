// How often a node's neighbours are joined to each other (Watts and Strogatz 1998). Direction and
// loops are ignored. A *wedge* is a path of two edges.
#pragma once

#include <optional>
#include <vector>

#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct Clustering {
  struct Class {
    Count degree;
    Count nodes;
    double mean;
  };

  Count triangles = 0;
  /// Nodes with under two neighbours count as zero.
  double average = 0;
  /// Three times the triangles over the wedges, if there are any.
  std::optional<double> transitivity;
  std::vector<Class> by_degree;
  NodeArray<Count> at_node;
  NodeArray<double> local;
};

/// Collective. With `count_arcs`, local clustering is the share of the possible arcs among a node's
/// neighbours that exist, as in Graphalytics.
[[nodiscard]] Clustering clustering(const Graph& graph, bool count_arcs = false);

struct SampledClustering {
  Estimate average;
  Estimate triangles;
  std::optional<Estimate> transitivity;
};

/// Collective: draws `samples` wedges uniformly, and as many at uniform nodes (Seshadhri, Pinar and
/// Kolda 2013). Its cost does not depend on the hubs.
[[nodiscard]] SampledClustering sample_clustering(const Graph& graph, Count samples,
                                                  std::uint64_t seed);

}  // namespace sixhop
