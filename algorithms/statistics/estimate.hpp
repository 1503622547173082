// Estimates with 95% intervals, from independent draws.
#pragma once

#include "sixhop/engine/types.hpp"

namespace sixhop {

/// Without an interval, `low` and `high` are the value.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  /// The interval is cut to what is possible.
  static Estimate around(double value, double margin, double least = 0, double most = infinity);

  /// The share of independent `draws` that were `hits`, with Wilson's interval.
  static Estimate of_share(Count hits, Count draws);

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & value & low & high;
  }
};

/// Sums over the draws of a quantity, of its square, and of its product with the draw's weight.
struct Moments {
  double sum = 0;
  double squares = 0;
  double products = 0;

  void add(double value, double weight, double times = 1) {
    sum += times * value;
    squares += times * value * value;
    products += times * value * weight;
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & sum & squares & products;
  }
};

/// Intervals by Student's t.
class Intervals {
 public:
  /// `sampled` is the share of a finite population that the draws are.
  explicit Intervals(Count draws, double sampled = 0);

  /// Not for a single draw, or for a whole population.
  [[nodiscard]] bool exist() const { return factor_ > 0; }
  /// The margin of a sum over the draws, given the sum of its squared residuals.
  [[nodiscard]] double margin(double residuals) const;
  /// The ratio of two sums, with the variance of its linear approximation.
  [[nodiscard]] Estimate ratio(const Moments& values, const Moments& weights, double least = 0,
                               double most = infinity) const;

 private:
  double factor_ = 0;
};

}  // namespace sixhop
