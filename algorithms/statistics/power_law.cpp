#include "sixhop/algorithms/statistics/power_law.hpp"

#include <boost/random/binomial_distribution.hpp>
#include <cmath>

#include "sixhop/engine/random.hpp"

namespace sixhop {
namespace {

/// Draws samples like a given one, whose tail follows a fitted law exactly.
class Resampler {
 public:
  using result_type = std::uint64_t;

  Resampler(std::uint64_t seed, Count replicate) : random_(seed, replicate) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return random_.bits(); }

  std::vector<Tally> draw(std::span<const Tally> body, const TailFit& fit) {
    double mass = fit.tail;
    for (const Tally& tally : body) mass += tally.count;
    left_ = mass;
    for (const Tally& tally : body) {
      take(tally.value, tally.count / mass);
      mass -= tally.count;
    }
    double value = fit.xmin;
    for (; left_ > 0 && (value < 30 * fit.alpha || left_ * (fit.alpha - 1) > value / 2); ++value)
      take(value, 1 / scaled_zeta(fit.alpha, value));
    // So far out, a rounded continuous law is as good as exact.
    std::vector<double> rest(static_cast<std::size_t>(left_));
    for (double& one : rest)
      one = std::min(1e300,
                     std::round((value - 0.5) * std::pow(1 - random_.unit(), 1 / (1 - fit.alpha))));
    std::ranges::sort(rest);
    for (const double one : rest) {
      if (sample_.empty() || sample_.back().value < one) sample_.push_back({one, 0});
      ++sample_.back().count;
    }
    return std::move(sample_);
  }

 private:
  /// Each of the values that are left is `value` with this `chance`.
  void take(double value, double chance) {
    const auto count = static_cast<double>(boost::random::binomial_distribution<std::int64_t>(
        static_cast<std::int64_t>(left_), std::min(chance, 1.0))(*this));
    if (count > 0) sample_.push_back({value, count});
    left_ -= count;
  }

  Random random_;
  std::vector<Tally> sample_;
  double left_ = 0;
};

void bootstrap(const Comm& comm, std::span<const Tally> body, Count replicates, std::uint64_t seed,
               PowerLaw& law) {
  const Range mine = even_part(replicates, comm.rank(), comm.size());
  std::vector<TailFit> fits(mine.size());
  parallel_tasks(fits.size(), [&](std::size_t at) {
    const std::vector<Tally> sample = Resampler(seed, mine.begin + at).draw(body, law.fit);
    fits[at] =
        sample.size() > 1 ? fit_tail(sample) : TailFit{.alpha = law.fit.alpha, .distance = 0};
  });
  Count no_better = 0;
  std::vector<double> errors;
  for (const TailFit& fit : comm.concatenate(fits)) {
    no_better += fit.distance >= law.fit.distance ? 1 : 0;
    errors.push_back(std::abs(fit.alpha - law.fit.alpha));
  }
  std::ranges::sort(errors);
  law.alpha = Estimate::around(law.fit.alpha, errors[errors.size() * 95 / 100], 1);
  law.p_value = Estimate::of_share(no_better, replicates);
}

PowerLaw::Verdict judge(const PowerLaw& law, double largest) {
  using Verdict = PowerLaw::Verdict;
  constexpr double level = 0.1;
  if (law.fit.tail < 50) return Verdict::too_few;
  if (largest < 10 * law.fit.xmin) return Verdict::too_narrow;
  if (law.exponential.log_ratio <= 0 || law.exponential.p_value >= level) return Verdict::not_heavy;
  if (law.p_value.value < level) return Verdict::rejected;
  return law.lognormal.log_ratio < 0 && law.lognormal.p_value < level ? Verdict::lognormal
                                                                      : Verdict::plausible;
}

}  // namespace

std::optional<PowerLaw> test_power_law(const Comm& comm, const Histogram& values, Count replicates,
                                       std::uint64_t seed) {
  std::vector<Tally> sample;
  for (const auto& [value, count] : values) {
    if (value > 0) sample.push_back({static_cast<double>(value), static_cast<double>(count)});
  }
  if (sample.size() < 2) return std::nullopt;
  PowerLaw law{fit_tail(sample)};
  const auto tail = std::ranges::lower_bound(sample, law.fit.xmin, {}, &Tally::value);
  law.exponential = against_exponential({tail, sample.end()}, law.fit);
  law.lognormal = against_lognormal({tail, sample.end()}, law.fit);
  bootstrap(comm, {sample.begin(), tail}, replicates, seed, law);
  law.verdict = judge(law, sample.back().value);
  return law;
}

}  // namespace sixhop
