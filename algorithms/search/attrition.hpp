// Long chains are the likeliest to be dropped, so those that arrive are too short. If a share f(j)
// of the starters arrives in j steps, and a chain survives each step with probability a, the true
// lengths are in proportion to f(j) / a^j (Dodds, Muhamad and Watts 2003).
#pragma once

#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/engine/reduce.hpp"

namespace sixhop {

struct Attrition {
  Estimate survival;
  Estimate raw_mean;
  Estimate corrected_mean;
  /// The true share of each length of `arrivals`, in their order.
  std::vector<double> shares;
  bool has_intervals = false;
};

/// `arrivals` counts chains by their length, and must not be empty.
[[nodiscard]] Attrition correct_for_attrition(const Histogram& arrivals, double survival);

/// Takes the survival rate at which all `starters` would have arrived, which assumes that no chain
/// gets stuck. Lengths must be positive.
[[nodiscard]] Attrition infer_attrition(const Histogram& arrivals, Count starters);

}  // namespace sixhop
