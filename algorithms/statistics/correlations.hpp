// The pairs of variables whose Pearson correlation passes a two-sided t-test.
//
// The pairs are shared among the ranks, in batches that are supersteps. Each rank holds all values,
// and 24 bytes for each of its pairs that passes the uncorrected test.
#pragma once

#include "sixhop/engine/graph.hpp"

namespace sixhop {

enum class Correction : std::uint8_t { benjamini_hochberg, bonferroni, none };

struct Correlations {
  struct Pair {
    std::uint32_t first;
    std::uint32_t second;
    double correlation;
    double p_value;
  };

  /// This rank's part of them all, in order.
  std::vector<Pair> pairs;
  /// The pairs that have three samples in common, over which both vary.
  Count tests = 0;
  Count uncorrected = 0;  ///< how many have a p of `alpha` or less
  double threshold = 0;   ///< the p up to which a pair passes
};

/// Collective. `values` has `samples` for each variable in turn, the same on all ranks. A pair is
/// tested on the samples for which neither is NaN. The graph only lends its ranks.
[[nodiscard]] Correlations correlate(const Graph& graph, std::vector<double> values, Count samples,
                                     double alpha, Correction correction);

}  // namespace sixhop
