#include "sixhop/algorithms/statistics/tail_fit.hpp"

#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "sixhop/algorithms/statistics/estimate.hpp"

namespace sixhop {
namespace {

template <class Function>
double minimise(Function function, double low, double high) {
  return boost::math::tools::brent_find_minima(function, low, high, 26).first;
}

/// `mean_log` is that of x / xmin.
double fit_alpha(double xmin, double mean_log) {
  // It lies between the continuous estimates that take the tail to start at xmin - 1 and at xmin.
  const double low = xmin > 1 ? 1 / (mean_log - std::log1p(-1 / xmin)) : 0.01;
  const double high = std::min(1 / mean_log, 40 * xmin);
  const auto cost = [&](double excess) {
    return excess * mean_log + std::log(scaled_zeta(1 + excess, xmin));
  };
  return 1 + minimise(cost, low, high);
}

/// `sizes` counts the values from each on. Both curves fall, so two points bound the gap between
/// them, and few need be looked at. It gives up once it is past `limit`.
double ks_distance(std::span<const Tally> tail, std::span<const double> sizes, const TailFit& fit,
                   double limit) {
  /// The shares of the law and of the sample from a value on, and beyond it.
  struct Point {
    std::size_t at;
    std::array<double, 2> from;
    std::array<double, 2> beyond;
  };
  const double whole = scaled_zeta(fit.alpha, fit.xmin);
  double distance = 0;
  const auto look_at = [&](std::size_t at) {
    const double chance = std::pow(tail[at].value / fit.xmin, -fit.alpha) / whole;
    const double share = chance * scaled_zeta(fit.alpha, tail[at].value);
    const Point point{at,
                      {share, sizes[at] / fit.tail},
                      {share - chance, (sizes[at] - tail[at].count) / fit.tail}};
    distance = std::max({distance, std::abs(point.from[0] - point.from[1]),
                         std::abs(point.beyond[0] - point.beyond[1])});
    return point;
  };
  std::vector<std::array<Point, 2>> spans{{look_at(0), look_at(tail.size() - 1)}};
  for (std::size_t next = 0; next < spans.size() && distance < limit; ++next) {
    const auto [left, right] = spans[next];
    const double bound = std::max(left.beyond[0] - right.from[1], left.beyond[1] - right.from[0]);
    if (right.at - left.at < 2 || bound <= distance) continue;
    const Point middle = look_at((left.at + right.at) / 2);
    spans.insert(spans.end(), {{left, middle}, {middle, right}});
  }
  return distance;
}

/// `lead(value)` is the power law's log-likelihood less its rival's.
template <class Lead>
Contest vuong(std::span<const Tally> tail, double size, Lead lead) {
  Moments leads;
  for (const Tally& tally : tail) leads.add(lead(tally.value), 1, tally.count);
  const double spread = leads.squares - leads.sum * leads.sum / size;
  if (spread <= 0) return {leads.sum, 1};
  return {leads.sum, std::erfc(std::abs(leads.sum) / std::sqrt(2 * spread))};
}

/// Sums exp(-a u - b u²) over the whole numbers x from `xmin`, where u = log(x / xmin).
class LogQuadraticSum {
 public:
  explicit LogQuadraticSum(double xmin) {
    for (double x = xmin, width = 1; x < xmin * 1e20; x += width) {
      width = std::max(1.0, std::floor(std::min(x * 0.03, (x - xmin) * 0.05)));
      bins_.push_back({std::log((x + (width - 1) / 2) / xmin), std::log(width)});
    }
  }

  [[nodiscard]] double logarithm(double a, double b) const {
    const auto term = [&](const Bin& bin) { return bin.log_width - (a + b * bin.u) * bin.u; };
    const double top = term(std::ranges::max(bins_, {}, term));
    double sum = 0;
    for (const Bin& bin : bins_) sum += term(bin) > top - 40 ? std::exp(term(bin) - top) : 0;
    return top + std::log(sum);
  }

 private:
  struct Bin {
    double u;
    double log_width;
  };
  std::vector<Bin> bins_;
};

}  // namespace

double scaled_zeta(double alpha, double from) {
  // Terms are added one by one until Euler and Maclaurin's formula is accurate for the rest.
  double sum = 0;
  double x = from;
  double term = 1;
  while (x < 6 + 3 * alpha) {
    sum += term;
    term = std::pow(++x / from, -alpha);
    if (term < 1e-17) return sum;
  }
  const double second = (alpha + 1) * (alpha + 2) / (x * x);
  const double third = (alpha + 3) * (alpha + 4) / (x * x);
  return sum + term * (x / (alpha - 1) + 0.5 +
                       alpha / x * (1.0 / 12 - second * (1.0 / 720 - third / 30240)));
}

double TailFit::share_from(double value) const {
  return std::pow(value / xmin, -alpha) * scaled_zeta(alpha, value) / scaled_zeta(alpha, xmin);
}

TailFit fit_tail(std::span<const Tally> sample) {
  std::vector<double> sizes(sample.size(), sample.back().count);
  std::vector<double> logs(sample.size());
  for (std::size_t at = sample.size() - 1; at-- > 0;) {
    sizes[at] = sizes[at + 1] + sample[at].count;
    logs[at] = logs[at + 1] + sizes[at + 1] * std::log1p((sample[at + 1].value - sample[at].value) /
                                                         sample[at].value);
  }
  TailFit best{.distance = infinity};
  for (std::size_t at = 0; at + 1 < sample.size(); ++at) {
    TailFit fit{fit_alpha(sample[at].value, logs[at] / sizes[at]), sample[at].value, sizes[at]};
    fit.distance =
        ks_distance(sample.subspan(at), std::span(sizes).subspan(at), fit, best.distance);
    if (fit.distance < best.distance) best = fit;
  }
  return best;
}

Contest against_exponential(std::span<const Tally> tail, const TailFit& fit) {
  double mean = 0;
  for (const Tally& tally : tail) mean += (tally.value - fit.xmin) * tally.count / fit.tail;
  const double constant = std::log1p(mean) - std::log(scaled_zeta(fit.alpha, fit.xmin));
  return vuong(tail, fit.tail, [&](double value) {
    return constant - fit.alpha * std::log(value / fit.xmin) +
           (value - fit.xmin) * std::log1p(1 / mean);
  });
}

Contest against_lognormal(std::span<const Tally> tail, const TailFit& fit) {
  Moments logs;
  for (const Tally& tally : tail)
    logs.add(std::log(tally.value / fit.xmin), 1, tally.count / fit.tail);
  // In these terms the likelihood is concave, and the power law is the case b = 0.
  const LogQuadraticSum sum(fit.xmin);
  const auto cost = [&](double a, double b) {
    return a * logs.sum + b * logs.squares + sum.logarithm(a, b);
  };
  const auto best_a = [&](double b) {
    return minimise([&](double a) { return cost(a, b); }, -4 * b * logs.sum - 1, 2 * fit.alpha);
  };
  const double variance = logs.squares - logs.sum * logs.sum;
  const double b =
      minimise([&](double tried) { return cost(best_a(tried), tried); }, 0, 2 / variance);
  const double a = best_a(b);
  if (b * variance < 1e-6 || cost(a, b) >= cost(fit.alpha, 0)) return {};
  // Both sums have the same small error, which cancels.
  const double constant = sum.logarithm(a, b) - sum.logarithm(fit.alpha, 0);
  return vuong(tail, fit.tail, [&](double value) {
    const double u = std::log(value / fit.xmin);
    return constant + (a - fit.alpha + b * u) * u;
  });
}

}  // namespace sixhop
