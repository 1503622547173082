// What the links around a node say of it, for classifiers of spam and quality (Becchetti et al.
// 2008). Memory: 80 bytes a node for the result, and the most of PageRank's and HyperANF's.
#pragma once

#include "sixhop/algorithms/ranking/pagerank.hpp"

namespace sixhop {

inline constexpr std::size_t feature_hops = 4;

struct LinkFeatureOptions {
  /// Its `teleport`, if any, weighs the trusted nodes.
  PageRankOptions ranks;
  /// Of HyperANF. By default small graphs get several.
  std::optional<Count> runs;
  std::uint64_t seed = 1;
};

struct LinkFeatures {
  PageRank plain;
  NodeArray<double> trust;  ///< empty without trusted nodes
  std::vector<NodeArray<double>> truncated;
  /// The other nodes with a path here of up to 1, 2, 3 and 4 arcs. Only the first is exact.
  NodeArray<std::array<float, feature_hops>> supporters;
  Count runs = 0;
};

/// Collective.
[[nodiscard]] LinkFeatures link_features(const Graph& graph, const LinkFeatureOptions& options);

}  // namespace sixhop
