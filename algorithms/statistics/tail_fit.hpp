// Maximum-likelihood fits to the tail of a sample of whole numbers.
#pragma once

#include <span>

#include "sixhop/engine/reduce.hpp"

namespace sixhop {

/// A sample is these in ascending order of value, from 1, with at least two of them.
struct Tally {
  double value;
  double count;
};

/// From `xmin` on, the chance of x is in proportion to x^-alpha.
struct TailFit {
  double alpha = 0;
  double xmin = 0;
  double tail = 0;      ///< how many values are at least `xmin`
  double distance = 1;  ///< Kolmogorov and Smirnov's

  /// The chance of at least `value`, which is no less than `xmin`.
  [[nodiscard]] double share_from(double value) const;
};

/// The `xmin` whose fit lies closest to its tail.
[[nodiscard]] TailFit fit_tail(std::span<const Tally> sample);

/// Vuong's test of a power law against a rival that is fitted to the same tail.
struct Contest {
  double log_ratio = 0;  ///< of the likelihoods; above zero the power law is ahead
  double p_value = 1;
};

[[nodiscard]] Contest against_exponential(std::span<const Tally> tail, const TailFit& fit);
[[nodiscard]] Contest against_lognormal(std::span<const Tally> tail, const TailFit& fit);

/// Hurwitz's zeta function times from^alpha: the sum of (x / from)^-alpha over x = from, from + 1,
/// ... Unscaled, it would underflow on steep tails.
[[nodiscard]] double scaled_zeta(double alpha, double from);

}  // namespace sixhop
