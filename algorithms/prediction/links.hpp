// Link prediction (Liben-Nowell and Kleinberg 2007) in an undirected graph without loops.
//
// Some edges are taken out. They, and as many pairs that have no edge, are scored on what is left.
// The regression is fitted on each half of those pairs, and judged on the other.
#pragma once

#include "sixhop/algorithms/statistics/roc.hpp"
#include "sixhop/engine/shortlists.hpp"

namespace sixhop {

/// A value for each node, or NaN. The regression sees whether the two of a pair are the same, and
/// for a number also how far apart they are.
struct NodeTrait {
  NodeArray<double> values;
  bool is_number = false;
};

struct LinkOptions {
  double held_out = 0.1;  ///< the share of the edges
  Count most_held_out = 100'000;
  Count candidates = 5;
  std::vector<NodeTrait> traits;
  std::uint64_t seed = 1;
};

struct LinkPredictions {
  Count held_out = 0;
  Count non_edges = 0;
  /// For each of `PairScores`, and then for the regression.
  std::vector<Roc> curves;
  /// For the same three, of which the counts are taken as ln(1 + x), and then for the traits.
  std::vector<double> coefficients;
  /// With the four scores on the whole graph.
  std::optional<Shortlists<4>> candidates;
  /// If set, only common neighbours up to this degree chose the candidates, to bound the work.
  std::optional<Count> hub_degree;
};

/// Collective.
[[nodiscard]] LinkPredictions predict_links(const Graph& graph, const LinkOptions& options);

}  // namespace sixhop
