#include "sixhop/algorithms/search/attrition.hpp"

#include <cmath>

namespace sixhop {
namespace {

/// Calls `visit(length, chains, weight of each)`.
template <class Visit>
void for_each_length(const Histogram& arrivals, double survival, Visit visit) {
  for (const auto& [length, chains] : arrivals) {
    const auto steps = static_cast<double>(length);
    visit(steps, static_cast<double>(chains), std::pow(survival, -steps));
  }
}

Estimate weighted_mean(const Histogram& arrivals, double survival, const Intervals& intervals) {
  Moments lengths;
  Moments weights;
  for_each_length(arrivals, survival, [&](double length, double chains, double weight) {
    lengths.add(length * weight, weight, chains);
    weights.add(weight, weight, chains);
  });
  return intervals.ratio(lengths, weights);
}

double total_weight(const Histogram& arrivals, double survival) {
  double total = 0;
  for_each_length(arrivals, survival, [&](double /*length*/, double chains, double weight) {
    total += chains * weight;
  });
  return total;
}

}  // namespace

Attrition correct_for_attrition(const Histogram& arrivals, double survival) {
  const Intervals intervals(static_cast<Count>(total_weight(arrivals, 1)));
  Attrition found{Estimate::around(survival, 0),
                  weighted_mean(arrivals, 1, intervals),
                  weighted_mean(arrivals, survival, intervals),
                  {},
                  intervals.exist()};
  const double total = total_weight(arrivals, survival);
  for_each_length(arrivals, survival, [&](double /*length*/, double chains, double weight) {
    found.shares.push_back(chains * weight / total);
  });
  return found;
}

Attrition infer_attrition(const Histogram& arrivals, Count starters) {
  const auto count = static_cast<double>(starters);
  double low = 0;
  double survival = 1;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (low + survival) / 2;
    (total_weight(arrivals, middle) > count ? low : survival) = middle;
  }
  Attrition found = correct_for_attrition(arrivals, survival);

  // By the delta method, over all starters; one who did not arrive has weight zero.
  const double mean = found.corrected_mean.value;
  double slope = 0;
  for_each_length(arrivals, survival, [&](double length, double chains, double weight) {
    slope += chains * weight * length * length / (count * mean);
  });
  const double lost = count - total_weight(arrivals, 1);
  double weight_residuals = lost;
  double mean_residuals = lost * std::pow(slope - mean, 2);
  for_each_length(arrivals, survival, [&](double length, double chains, double weight) {
    weight_residuals += chains * std::pow(weight - 1, 2);
    mean_residuals += chains * std::pow(length * weight - mean - slope * (weight - 1), 2);
  });
  const Intervals intervals(starters);
  found.survival = Estimate::around(
      survival, survival * intervals.margin(weight_residuals) / (count * mean), 0, 1);
  found.corrected_mean = Estimate::around(mean, intervals.margin(mean_residuals) / count);
  return found;
}

}  // namespace sixhop
