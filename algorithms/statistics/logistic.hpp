#pragma once

#include <span>
#include <vector>

#include "sixhop/engine/comm.hpp"

namespace sixhop {

/// One rank's share of some cases, each with `width` features. NaN is a missing value.
struct Examples {
  std::size_t width = 0;
  std::vector<double> features;
  std::vector<std::uint8_t> outcomes;  ///< 1 or 0

  [[nodiscard]] std::span<const double> row(std::size_t at) const {
    return {features.data() + at * width, width};
  }
  void add(std::span<const double> values, bool outcome) {
    features.append_range(values);
    outcomes.push_back(outcome ? 1 : 0);
  }
};

/// Logistic regression on standardised features, with a standard normal prior on each coefficient.
/// A missing value counts as the mean.
class Logistic {
 public:
  /// Collective: fits it by Newton's method. No spread of the cases over the ranks changes a bit.
  Logistic(const Comm& comm, const Examples& cases);

  [[nodiscard]] double probability(std::span<const double> features) const;
  /// The change in the log odds for one standard deviation of a feature.
  [[nodiscard]] double coefficient(std::size_t feature) const { return weights_[feature + 1]; }

 private:
  void find_scales(const Comm& comm, const Examples& cases, double count);
  [[nodiscard]] double standard(std::size_t feature, double value) const;
  [[nodiscard]] double log_odds(std::span<const double> features) const;
  /// The means over the cases of the loss, its gradient and the lower triangle of its Hessian.
  [[nodiscard]] std::vector<double> survey(const Comm& comm, const Examples& cases,
                                           double count) const;

  std::vector<double> means_;
  std::vector<double> scales_;
  std::vector<double> weights_;  ///< the intercept first
};

}  // namespace sixhop
