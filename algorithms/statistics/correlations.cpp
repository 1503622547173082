#include "sixhop/algorithms/statistics/correlations.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numeric>

#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/lanes.hpp"
#include "sixhop/engine/memory.hpp"
#include "sixhop/engine/sort_by_first.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

using Pair = Correlations::Pair;

class Correlator {
 public:
  static constexpr std::size_t tile = 16;

  Correlator(std::vector<double> values, Count samples, double alpha)
      : samples_(samples),
        variables_(values.size() / samples),
        alpha_(alpha),
        tiles_(divide_up(variables_, tile) * samples),
        is_usable_(variables_) {
    parallel_tasks(divide_up(variables_, tile), [&](std::size_t block) {
      for (std::size_t at = block * tile; at < std::min(variables_, (block + 1) * tile); ++at) {
        const std::span<double> own(&values[at * samples], samples);
        is_usable_[at] = standardise(own) ? 1 : 0;
        for (std::size_t sample = 0; sample < samples; ++sample)
          tiles_[block * samples + sample][at % tile] = own[sample];
      }
    });
    // The p of a correlation r is I(1 - r²; (n - 2) / 2, 1 / 2), and only grows as n falls.
    least_square_ =
        0.999 * boost::math::ibetac_inv(0.5, (static_cast<double>(samples) - 2) / 2, alpha);
  }

  [[nodiscard]] std::size_t blocks() const { return divide_up(variables_, tile); }

  /// Tests the variables of `block` against all later ones. Returns the number of tests.
  Count test_block(std::size_t block, std::vector<Pair>& passed) const {
    Count tests = 0;
    for (std::size_t other = block; other < blocks(); ++other) {
      for (std::size_t first = block * tile; first < std::min(variables_, (block + 1) * tile);
           ++first) {
        if (is_usable_[first] == 0) continue;
        const Tile sums = with_best_instructions([&] { return products(first, other); });
        for (std::size_t second = std::max(first + 1, other * tile);
             second < std::min(variables_, (other + 1) * tile); ++second) {
          if (is_usable_[second] != 0)
            tests += test(first, second, sums[second % tile], passed) ? 1U : 0U;
        }
      }
    }
    return tests;
  }

 private:
  using Tile = Lanes<double, tile>;

  /// Centres the values that are there, and scales them to length 1, unless they are all equal.
  static bool standardise(std::span<double> values) {
    const auto known = std::ranges::find_if_not(values, [](double one) { return std::isnan(one); });
    if (known == values.end()) return false;
    const auto sum_of = [&](auto term) {
      double sum = 0;
      for (const double one : values) sum += std::isnan(one) ? 0 : term(one);
      return sum;
    };
    // Taking off one of the values first makes a constant exactly zero.
    const double origin = *known;
    const double mean =
        sum_of([&](double one) { return one - origin; }) / sum_of([](double) { return 1.0; });
    for (double& one : values) one = one - origin - mean;
    const double length = std::sqrt(sum_of([](double one) { return one * one; }));
    for (double& one : values) one /= length;
    return length > 0;
  }

  [[nodiscard]] double value(std::size_t variable, std::size_t sample) const {
    return tiles_[variable / tile * samples_ + sample][variable % tile];
  }

  [[nodiscard]] Tile products(std::size_t variable, std::size_t block) const {
    Tile sums{};
    for (std::size_t sample = 0; sample < samples_; ++sample)
      sums += tiles_[block * samples_ + sample] * value(variable, sample);
    return sums;
  }

  /// `correlation` is NaN if either has a gap. Returns whether the pair can be tested.
  bool test(std::size_t first, std::size_t second, double correlation,
            std::vector<Pair>& passed) const {
    std::size_t shared = samples_;
    if (std::isnan(correlation)) {
      std::array<std::vector<double>, 2>& both = scratch_.mine();
      for (std::vector<double>& values : both) values.clear();
      for (std::size_t sample = 0; sample < samples_; ++sample) {
        if (std::isnan(value(first, sample) + value(second, sample))) continue;
        both[0].push_back(value(first, sample));
        both[1].push_back(value(second, sample));
      }
      shared = both[0].size();
      if (shared < 3 || !standardise(both[0]) || !standardise(both[1])) return false;
      correlation = std::inner_product(both[0].begin(), both[0].end(), both[1].begin(), 0.0);
    }
    correlation = std::clamp(correlation, -1.0, 1.0);
    if (correlation * correlation < least_square_) return true;
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double p_value = boost::math::ibetac(0.5, (static_cast<double>(shared) - 2) / 2,
                                               correlation * correlation, InDoubles());
    if (p_value <= alpha_)
      passed.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second),
                        correlation, p_value});
    return true;
  }

  std::size_t samples_;
  std::size_t variables_;
  double alpha_;
  std::vector<Tile> tiles_;  ///< for each block of variables, each sample
  std::vector<std::uint8_t> is_usable_;
  double least_square_ = 0;
  mutable PerThread<std::array<std::vector<double>, 2>> scratch_;
};

KeptMessages kept_pairs(std::vector<Pair>& pairs) {
  return {"pairs",
          [&pairs] {
            TextList records;
            for (const Pair& pair : pairs)
              records.push_back({reinterpret_cast<const char*>(&pair), sizeof(pair)});
            return records;
          },
          [&pairs](const TextList& records) {
            pairs.resize(records.size());
            records.bytes().copy(reinterpret_cast<char*>(pairs.data()),
                                 pairs.size() * sizeof(Pair));
          }};
}

double find_threshold(const Comm& comm, const Correlations& found, double alpha,
                      Correction correction) {
  const auto tests = static_cast<double>(std::max<Count>(found.tests, 1));
  if (correction != Correction::benjamini_hochberg)
    return correction == Correction::none ? alpha : alpha / tests;
  std::vector<double> p_values(found.pairs.size());
  std::ranges::transform(found.pairs, p_values.begin(), &Pair::p_value);
  // Each count is a bound on the next, and the first to repeat is the greatest k with p(k) <= αk/m.
  for (Count passing = found.uncorrected;;) {
    const double threshold = alpha * static_cast<double>(passing) / tests;
    std::erase_if(p_values, [&](double p_value) { return p_value > threshold; });
    if (const Count left = comm.sum(p_values.size()); std::exchange(passing, left) == left)
      return threshold;
  }
}

}  // namespace

Correlations correlate(const Graph& graph, std::vector<double> values, Count samples, double alpha,
                       Correction correction) {
  const Comm& comm = graph.comm();
  const Count variables = values.size() / samples;
  const Count batches = 1 + (variables * variables * samples >> 34) + (variables > 64 ? 1 : 0);
  const Correlator correlator(std::move(values), samples, alpha);
  Correlations found;
  Count batch = 0;
  Supersteps steps(graph, "correlate");
  steps.keep(kept_pairs(found.pairs));
  steps.keep("tests", found.tests);
  steps.keep("batch", batch);
  steps.run([&] {
    std::vector<std::size_t> blocks;
    for (std::size_t block = batch + batches * comm.rank(); block < correlator.blocks();
         block += batches * comm.size())
      blocks.push_back(block);
    PerThread<std::vector<Pair>> passed;
    found.tests += comm.sum(parallel_sum_tasks(blocks.size(), [&](std::size_t at) {
      return correlator.test_block(blocks[at], passed.mine());
    }));
    passed.each([&](const std::vector<Pair>& more) { found.pairs.append_range(more); });
    check_memory_budget();
    steps.set_progress(static_cast<double>(++batch) / static_cast<double>(batches));
    return batch < batches;
  });

  found.uncorrected = comm.sum(found.pairs.size());
  found.threshold = find_threshold(comm, found, alpha, correction);
  const Partition owners = Partition::even(variables, comm.size());
  std::vector<std::vector<Pair>> outgoing(comm.size());
  for (const Pair& pair : std::exchange(found.pairs, {})) {
    if (pair.p_value <= found.threshold) outgoing[owners.owner(pair.first)].push_back(pair);
  }
  found.pairs = comm.exchange_joined(std::move(outgoing));
  sort_by_first(found.pairs, owners.range(comm.rank()),
                [](const Pair& pair) { return std::tuple(pair.first, pair.second); });
  return found;
}

}  // namespace sixhop
