#include "sixhop/algorithms/statistics/logistic.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "sixhop/engine/reduce.hpp"

namespace sixhop {
namespace {

/// Collective: `add(case, sums)` adds to `size` sums. Returns them over all ranks.
template <class Add>
std::vector<double> exact_sums(const Comm& comm, const Examples& cases, std::size_t size, Add add) {
  PerThread<std::vector<ExactSum>> parts;
  parts.each([&](std::vector<ExactSum>& part) { part.resize(size); });
  parallel_ranges(cases.outcomes.size(), 2048, [&](Range range) {
    for (std::size_t at = range.begin; at < range.end; ++at) add(at, parts.mine().data());
  });
  const std::vector<ExactSum> all = comm.concatenate(parts.joined());
  std::vector<ExactSum> totals(size);
  for (std::size_t at = 0; at < all.size(); ++at) totals[at % size] += all[at];
  std::vector<double> values(size);
  std::ranges::transform(totals, values.begin(), &ExactSum::value);
  return values;
}

}  // namespace

Logistic::Logistic(const Comm& comm, const Examples& cases)
    : means_(cases.width), scales_(cases.width), weights_(cases.width + 1) {
  const auto count = static_cast<double>(comm.sum(cases.outcomes.size()));
  if (count == 0) return;
  find_scales(comm, cases, count);
  const auto size = static_cast<Eigen::Index>(weights_.size());
  Eigen::Map<Eigen::VectorXd> weights(weights_.data(), size);
  Eigen::VectorXd step = Eigen::VectorXd::Zero(size);
  double least_loss = infinity;
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<double> sums = survey(comm, cases, count);
    const double loss = sums[0] + weights.squaredNorm() / 2 / count;
    if (loss > least_loss + 1e-13) {
      weights += step /= 2;
      continue;
    }
    least_loss = loss;
    const Eigen::VectorXd gradient =
        Eigen::Map<const Eigen::VectorXd>(&sums[1], size) + weights / count;
    Eigen::MatrixXd hessian = Eigen::MatrixXd::Identity(size, size) / count;
    auto next = sums.begin() + 1 + size;
    for (Eigen::Index row = 0; row < size; ++row) {
      for (Eigen::Index column = 0; column <= row; ++column) hessian(row, column) += *next++;
    }
    weights -= step = hessian.llt().solve(gradient);
    if (step.dot(gradient) < 1e-13) break;
  }
}

void Logistic::find_scales(const Comm& comm, const Examples& cases, double count) {
  for (std::size_t feature = 0; feature < cases.width; ++feature) {
    const auto value = [&](std::size_t at) { return cases.row(at)[feature]; };
    const auto extreme = [&](double sign) {
      return sign * comm.sum(parallel_sum(
                                 cases.outcomes.size(),
                                 [&](std::size_t at) { return Largest<double>{sign * value(at)}; }))
                        .value;
    };
    const double least = extreme(-1);
    const double range = extreme(1) - least;
    if (!std::isnormal(range) || range < 0) continue;
    const auto mean_of = [&](auto term) {
      return exact_sums(comm, cases, 1, [&](std::size_t at, ExactSum* sum) {
        if (!std::isnan(value(at))) *sum += ExactSum(term((value(at) - least) / range) / count);
      })[0];
    };
    const double known = mean_of([](double) { return 1.0; });
    const double mean = mean_of(std::identity()) / known;
    means_[feature] = least + range * mean;
    scales_[feature] =
        1 / range / std::sqrt(mean_of([&](double one) { return (one - mean) * (one - mean); }));
  }
}

double Logistic::standard(std::size_t feature, double value) const {
  return std::isnan(value) ? 0 : (value - means_[feature]) * scales_[feature];
}

double Logistic::log_odds(std::span<const double> features) const {
  double sum = weights_[0];
  for (std::size_t at = 0; at < features.size(); ++at)
    sum += weights_[at + 1] * standard(at, features[at]);
  return sum;
}

double Logistic::probability(std::span<const double> features) const {
  return 1 / (1 + std::exp(-log_odds(features)));
}

std::vector<double> Logistic::survey(const Comm& comm, const Examples& cases, double count) const {
  const std::size_t size = weights_.size();
  PerThread<std::vector<double>> rows;
  return exact_sums(
      comm, cases, 1 + size + size * (size + 1) / 2, [&](std::size_t at, ExactSum* sums) {
        std::vector<double>& row = rows.mine();
        row.assign(1, 1);
        for (const double value : cases.row(at)) row.push_back(standard(row.size() - 1, value));
        const double odds = log_odds(cases.row(at));
        const double lesser = std::exp(-std::abs(odds));
        const double chance = (odds > 0 ? 1 : lesser) / (1 + lesser);
        const double outcome = cases.outcomes[at];
        *sums++ += ExactSum((std::max(odds, 0.0) - outcome * odds + std::log1p(lesser)) / count);
        const double slope = (chance - outcome) / count;
        for (const double value : row) *sums++ += ExactSum(slope * value);
        const double bend = chance * (1 - chance) / count;
        for (std::size_t one = 0; one < size; ++one) {
          for (std::size_t other = 0; other <= one; ++other)
            *sums++ += ExactSum(bend * row[one] * row[other]);
        }
      });
}

}  // namespace sixhop
