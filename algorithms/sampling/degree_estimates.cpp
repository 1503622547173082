#include "sixhop/algorithms/sampling/degree_estimates.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace sixhop {
namespace {

/// A search meets a node of degree d within some time with probability 1 - (1 - t)^d (Kurant,
/// Markopoulou and Thiran 2010). t is such that the weights add up to the population.
void weigh_snowball(std::span<const Sighting> ball, double population, std::span<double> weights) {
  const auto weigh = [&](double log_t) {
    const double log_missed = std::log1p(-std::exp(log_t));
    std::ranges::transform(ball, weights.begin(), [&](const Sighting& one) {
      return -1 / std::expm1(std::max(one.links, 1U) * log_missed);
    });
    return std::accumulate(weights.begin(), weights.end(), 0.0);
  };
  double low = -60;
  double high = 0;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (weigh(middle) > population ? low : high) = middle;
  }
}

/// In inverse proportion to each sighting's chance.
std::vector<double> weights_of(const Sample& sample, Design design, Count population) {
  std::vector<double> weights(sample.size(), 1);
  if (design == Design::reweighted) {
    std::ranges::transform(sample, weights.begin(), [](const Sighting& one) {
      return 1.0 / std::max(one.links + one.loop, 1U);
    });
  }
  for (std::size_t at = 0; design == Design::snowball && at < sample.size();) {
    const auto ball = std::ranges::equal_range(sample, sample[at].group, {}, &Sighting::group);
    weigh_snowball(ball, static_cast<double>(population),
                   std::span(weights).subspan(at, ball.size()));
    at += ball.size();
  }
  return weights;
}

/// The weights of a sample's independent groups.
struct Groups {
  Groups(const Sample& sample, Design design, Count population)
      : weights(weights_of(sample, design, population)),
        totals(sample.back().group + std::size_t{1}),
        intervals(totals.size(), crawls(design) ? 0
                                                : static_cast<double>(sample.size()) /
                                                      static_cast<double>(population)) {
    for (std::size_t at = 0; at < sample.size(); ++at) totals[sample[at].group] += weights[at];
    for (const double total : totals) moments.add(total, total);
  }

  std::vector<double> weights;
  std::vector<double> totals;
  Moments moments;
  Intervals intervals;
};

/// Horvitz and Thompson's estimate of the edges, and of its variance from the pairs of edges.
Estimate induced_mean(const Sample& sample, Count population) {
  double edges = 0;
  double wedges = 0;
  double loops = 0;
  for (const Sighting& one : sample) {
    edges += one.links / 2.0;
    wedges += one.links * (one.links - 1.0) / 2;
    loops += one.loop;
  }
  const auto size = static_cast<double>(sample.size());
  const auto nodes = static_cast<double>(population);
  std::array<double, 5> chance{1};  // that so many given nodes are all sampled
  for (std::size_t count = 0; count < 4; ++count) {
    const auto taken = static_cast<double>(count);
    chance[count + 1] = taken < size ? chance[count] * (size - taken) / (nodes - taken) : 1;
  }
  const double both = chance[2] * chance[2];
  const double apart = edges * (edges - 1) / 2 - wedges;
  const double variance = edges * (1 - chance[2]) + 2 * wedges * (1 - both / chance[3]) +
                          2 * apart * (1 - both / chance[4]);
  const double per_edge = 2 / (chance[2] * nodes);
  // Without any edge the variance is no guide; up to three could have been expected.
  const double margin = edges > 0 ? 1.96 * std::sqrt(std::max(variance, 0.0)) : 3 * (1 - chance[2]);
  return Estimate::around(edges * per_edge + 2 * loops / size, margin * per_edge);
}

/// Undoes the binomial thinning of degrees, by expectation-maximisation from a flat start.
std::map<Count, double> unthin(const std::map<Count, double>& seen, double kept) {
  if (kept >= 1 || kept <= 0) return seen;
  const auto top = static_cast<double>(seen.rbegin()->first);
  std::vector<Count> degrees{0};
  while (static_cast<double>(degrees.back()) * kept < top + 2)
    degrees.push_back(degrees.back() + 1 + degrees.back() / 16);
  std::vector<std::vector<double>> chances;
  for (const auto& entry : seen) {
    const auto shown = static_cast<double>(entry.first);
    std::ranges::transform(degrees, std::back_inserter(chances.emplace_back()), [&](Count degree) {
      const double hidden = static_cast<double>(degree) - shown;
      if (hidden < 0) return 0.0;
      return std::exp(std::lgamma(shown + hidden + 1) - std::lgamma(shown + 1) -
                      std::lgamma(hidden + 1) + shown * std::log(kept) +
                      hidden * std::log1p(-kept));
    });
  }
  std::vector<double> shares(degrees.size(), 1);
  for (int round = 0; round < 200; ++round) {
    std::vector<double> next(shares.size());
    auto row = chances.begin();
    for (const auto& entry : seen) {
      const double total = std::inner_product(shares.begin(), shares.end(), row->begin(), 1e-300);
      for (std::size_t at = 0; at < next.size(); ++at)
        next[at] += entry.second * shares[at] * (*row)[at] / total;
      ++row;
    }
    shares = next;
  }
  std::map<Count, double> found;
  for (std::size_t at = 0; at < degrees.size(); ++at) found[degrees[at]] = shares[at];
  return found;
}

std::vector<DegreeTail> induced_tail(const Sample& sample, Count population) {
  const auto size = static_cast<double>(sample.size());
  std::map<Count, double> seen;
  for (const Sighting& one : sample) seen[one.degree()] += 1 / size;
  std::vector<DegreeTail> tail;
  double beyond = 1;
  for (const auto& [degree, share] :
       unthin(seen, (size - 1) / std::max(static_cast<double>(population) - 1, 1.0))) {
    if (beyond * size < 0.1) break;
    const double raw =
        std::accumulate(seen.lower_bound(degree), seen.end(), 0.0,
                        [](double sum, const auto& entry) { return sum + entry.second; });
    tail.push_back({degree, raw, Estimate::around(beyond, 0)});
    beyond -= share;
  }
  return tail;
}

}  // namespace

MeanDegree estimate_mean_degree(const Sample& sample, Design design, Count population) {
  const Groups groups(sample, design, population);
  std::vector<double> sums(groups.totals.size());
  double degrees = 0;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    const auto degree = static_cast<double>(sample[at].degree());
    sums[sample[at].group] += groups.weights[at] * degree;
    degrees += degree;
  }
  Moments weighted;
  for (std::size_t group = 0; group < sums.size(); ++group)
    weighted.add(sums[group], groups.totals[group]);
  return {degrees / static_cast<double>(sample.size()),
          design == Design::induced ? induced_mean(sample, population)
                                    : groups.intervals.ratio(weighted, groups.moments),
          groups.intervals.exist()};
}

std::vector<DegreeTail> estimate_degree_tail(const Sample& sample, Design design,
                                             Count population) {
  if (design == Design::induced) return induced_tail(sample, population);
  const Groups groups(sample, design, population);
  std::vector<std::size_t> order(sample.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t at) { return sample[at].degree(); });
  std::vector<double> sums(groups.totals.size());
  Moments beyond;
  std::vector<DegreeTail> tail;
  for (std::size_t seen = 1; seen <= order.size(); ++seen) {
    const Sighting& one = sample[order[seen - 1]];
    beyond.add(sums[one.group], groups.totals[one.group], -1);
    beyond.add(sums[one.group] += groups.weights[order[seen - 1]], groups.totals[one.group]);
    if (seen < order.size() && sample[order[seen]].degree() == one.degree()) continue;
    tail.push_back({one.degree(), static_cast<double>(seen) / static_cast<double>(order.size()),
                    groups.intervals.ratio(beyond, groups.moments, 0, 1)});
  }
  tail.back().corrected = {1, 1, 1};
  std::ranges::reverse(tail);
  return tail;
}

}  // namespace sixhop
