#include "sixhop/algorithms/distances/hop_sample.hpp"

#include <algorithm>
#include <numeric>

namespace sixhop {
namespace {

/// Where a curve of shares first passes 90%.
double ninetieth_percentile(const std::vector<Estimate>& within, double Estimate::* share) {
  const auto past =
      std::ranges::find_if(within, [&](const Estimate& one) { return one.*share >= 0.9; });
  const double before = past == within.begin() ? 0 : past[-1].*share;
  return static_cast<double>(past - within.begin()) + (0.9 - before) / ((*past).*share - before);
}

}  // namespace

void HopSample::add(std::span<const double> pairs) {
  const double reach = std::accumulate(pairs.begin(), pairs.end(), 0.0);
  at_.resize(std::max(at_.size(), pairs.size()));
  beyond_.resize(at_.size());
  double beyond = 0;
  double distance = 0;
  for (std::size_t at = pairs.size(); at-- > 0;) {
    at_[at].add(pairs[at], reach);
    beyond_[at].add(beyond, reach);
    beyond += pairs[at];
    distance += beyond;
  }
  ++draws_;
  farthest_reach_ = std::max(farthest_reach_, reach);
  reach_.add(reach, reach);
  distance_.add(distance, reach);
}

HopCurve HopSample::estimate(double scale, double sampled) const {
  const auto draws = static_cast<double>(draws_);
  const Intervals intervals(draws_, sampled);
  HopCurve curve{.has_intervals = intervals.exist()};
  if (reach_.sum == 0) return curve;
  const auto total = [&](const Moments& one) {
    return Estimate::around(
        one.sum * (scale / draws),
        intervals.margin(one.squares - one.sum * one.sum / draws) * (scale / draws));
  };

  for (std::size_t at = 0; at < at_.size(); ++at) {
    curve.pairs.push_back(total(at_[at]));
    const Estimate beyond = intervals.ratio(beyond_[at], reach_, 0, 1);
    curve.within.push_back({1 - beyond.value, 1 - beyond.high, 1 - beyond.low});
  }
  curve.reachable_pairs = total(reach_);
  curve.mean = intervals.ratio(distance_, reach_, 1);
  // Woodruff's interval: where the upper and the lower curve pass the percentile.
  curve.effective_diameter = {ninetieth_percentile(curve.within, &Estimate::value),
                              ninetieth_percentile(curve.within, &Estimate::high),
                              ninetieth_percentile(curve.within, &Estimate::low)};
  return curve;
}

HopCurve HopSample::of_sources(Count population, Count most_reach) const {
  const auto sources = static_cast<double>(population);
  const auto draws = static_cast<double>(draws_);
  HopCurve curve = estimate(sources, population > 0 ? draws / sources : 1);
  if (!curve.has_intervals) return curve;
  // A sample can miss a kind of source that makes up to 3 / draws of them all, and then shows no
  // variance from it. Sources in small components are such a kind.
  const double missed = std::min(1.0, 3 / draws) * (1 - draws / sources);
  Estimate& pairs = curve.reachable_pairs;
  const double most = sources * static_cast<double>(most_reach);
  const double most_seen = sources * farthest_reach_;
  pairs.low = std::min(pairs.low, pairs.value * (1 - missed));
  pairs.high =
      std::min(most, std::max(pairs.high, pairs.value + missed * (most_seen - pairs.value)));
  return curve;
}

}  // namespace sixhop
