#include "sixhop/algorithms/statistics/roc.hpp"

#include <cmath>

#include "sixhop/engine/ranking.hpp"

namespace sixhop {
namespace {

Estimate with_interval(double area, double positives, double negatives) {
  const double variance = (area * (1 - area) + (positives - 1) * (area / (2 - area) - area * area) +
                           (negatives - 1) * (2 * area * area / (1 + area) - area * area)) /
                          positives / negatives;
  return Estimate::around(area, 1.959963984540054 * std::sqrt(std::max(variance, 0.0)), 0, 1);
}

/// The distinct scores at evenly spaced places, from the highest down.
std::vector<double> choose_thresholds(const Comm& comm, std::span<const double> scores,
                                      const Ranking& order, Count cases) {
  constexpr Count gaps = 1000;
  std::vector<double> found;
  for (Count step = 0; step <= gaps; ++step) {
    const Count place = step * (cases - 1) / gaps;
    const auto* const at = std::ranges::lower_bound(order.places, place);
    if (at != order.places.end() && *at == place)
      found.push_back(scores[order.nodes[static_cast<std::size_t>(at - order.places.begin())]]);
  }
  found = comm.concatenate(found);
  std::ranges::sort(found, std::greater());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace

Roc find_roc(const Comm& comm, std::span<const double> scores,
             std::span<const std::uint8_t> outcomes) {
  const Count cases = comm.sum(scores.size());
  const Count positives = comm.sum(static_cast<Count>(std::ranges::count(outcomes, 1)));
  Ranking order;
  // Positive cases lose their ties in one order, and win them in the other.
  __uint128_t twice_wins = 0;
  for (const unsigned flip : {0U, 1U}) {
    order = rank_items(
        comm, static_cast<Node>(scores.size()), [&](Node at) { return scores[at]; },
        [&](Node at) { return outcomes[at] ^ flip; });
    twice_wins += comm.sum(parallel_sum(scores.size(), [&](std::size_t at) {
      return Count{order.places[at]} * outcomes[order.nodes[at]];
    })) - positives * (positives - 1) / 2;
  }
  const std::array totals{static_cast<double>(cases - positives), static_cast<double>(positives)};
  Roc roc{with_interval(static_cast<double>(twice_wins) / 2 / totals[0] / totals[1], totals[1],
                        totals[0]),
          choose_thresholds(comm, scores, order, cases)};

  std::vector<Count> reaching;
  std::array<Count, 2> counts{};
  std::size_t left = scores.size();
  for (const double threshold : roc.thresholds) {
    for (; left > 0 && scores[order.nodes[left - 1]] >= threshold; --left)
      ++counts[outcomes[order.nodes[left - 1]]];
    reaching.append_range(counts);
  }
  comm.sum_each(reaching);
  for (std::size_t at = 0; at < reaching.size(); at += 2) {
    roc.false_positive_rates.push_back(static_cast<double>(reaching[at]) / totals[0]);
    roc.true_positive_rates.push_back(static_cast<double>(reaching[at + 1]) / totals[1]);
  }
  return roc;
}

}  // namespace sixhop
