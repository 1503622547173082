// What a sample says of the degrees, as it stands and corrected for its design.
#pragma once

#include "sixhop/algorithms/sampling/designs.hpp"
#include "sixhop/algorithms/statistics/estimate.hpp"

namespace sixhop {

struct MeanDegree {
  double raw = 0;
  Estimate corrected;
  bool has_interval = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & raw & corrected & has_interval;
  }
};

/// The share of the nodes whose degree is at least `degree`.
struct DegreeTail {
  Count degree = 0;
  double raw = 0;
  Estimate corrected;
};

/// The sample was drawn from `population` nodes.
[[nodiscard]] MeanDegree estimate_mean_degree(const Sample& sample, Design design,
                                              Count population);

/// In ascending order of degree. An induced sample gives no intervals: many distributions thin out
/// to nearly the same one.
[[nodiscard]] std::vector<DegreeTail> estimate_degree_tail(const Sample& sample, Design design,
                                                           Count population);

}  // namespace sixhop
