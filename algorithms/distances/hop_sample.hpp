// Turns independent draws of a hop distribution into estimates with 95% intervals.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sixhop/algorithms/statistics/estimate.hpp"

namespace sixhop {

/// Over the ordered pairs u ≠ v in which u reaches v.
struct HopCurve {
  std::vector<Estimate> pairs;   ///< at 1, 2, ... hops
  std::vector<Estimate> within;  ///< the share of the pairs within so many hops
  Estimate reachable_pairs;
  /// Absent if there is no such pair.
  std::optional<Estimate> mean;
  /// The 90th percentile, interpolated linearly.
  std::optional<Estimate> effective_diameter;
  /// If not, each `low` and `high` is the value: it is exact, or there was only one draw.
  bool has_intervals = false;
};

class HopSample {
 public:
  /// `pairs[h]` is the draw's count at h + 1 hops.
  void add(std::span<const double> pairs);
  [[nodiscard]] Count draws() const { return draws_; }
  [[nodiscard]] double farthest_reach() const { return farthest_reach_; }

  /// For draws that are sources, taken without replacement from `population`. No source reaches
  /// more than `most_reach` nodes.
  [[nodiscard]] HopCurve of_sources(Count population, Count most_reach) const;
  /// For draws that each estimate the whole distribution.
  [[nodiscard]] HopCurve of_runs() const { return estimate(1, 0); }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & draws_ & farthest_reach_ & reach_ & distance_ & at_ & beyond_;
  }

 private:
  /// Totals are `scale` times the mean draw. `sampled` is the share of the population drawn.
  [[nodiscard]] HopCurve estimate(double scale, double sampled) const;

  Count draws_ = 0;
  double farthest_reach_ = 0;
  Moments reach_;
  Moments distance_;
  std::vector<Moments> at_;
  std::vector<Moments> beyond_;
};

}  // namespace sixhop
