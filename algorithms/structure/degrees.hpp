// Degrees, and how those of neighbours go together. The definitions are networkx's.
#pragma once

#include <optional>
#include <vector>

#include "sixhop/engine/reduce.hpp"

namespace sixhop {

struct DegreeMixing {
  struct Class {
    Count degree;
    Count nodes;
    double neighbour_degree;
  };

  /// The correlation of the degrees at the two ends of an edge (Newman 2002), unless one is
  /// constant. With direction, of the source's out-degree and the target's in-degree.
  std::optional<double> assortativity;
  /// The sum over the edges of the product of their ends' degrees (Li et al. 2005), and its bound,
  /// half the sum of the cubes of the degrees.
  __uint128_t s_metric = 0;
  double s_bound = 0;
  /// The mean degree of a node's neighbours, or 0 without any. With direction, all are out-degrees.
  NodeArray<double> neighbour_degree;
  std::vector<Class> by_degree;
};

/// `Graph::degree` of each node.
[[nodiscard]] NodeArray<Count> total_degrees(const Graph& graph);
/// The total weight at each node, in and out, with a loop counted twice.
[[nodiscard]] NodeArray<double> total_strengths(const Graph& graph);

/// Collective: the mean of `degrees` over each node's list of `side`, or 0 if that is empty.
[[nodiscard]] NodeArray<double> mean_degree_in_list(const Graph& graph, Side side,
                                                    const NodeArray<Count>& degrees);
/// The share of each node's arcs to others that have a reverse, or 0 without any.
[[nodiscard]] NodeArray<double> reciprocities(const Graph& graph);

/// Collective. All sums are of integers, so no rank count changes them.
[[nodiscard]] DegreeMixing degree_mixing(const Graph& graph, const NodeArray<Count>& degrees);

}  // namespace sixhop
