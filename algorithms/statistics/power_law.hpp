// Fitting and testing a discrete power law, after Clauset, Shalizi and Newman (2009). All the work
// is on histograms, so it costs the same for a thousand values as for a billion.
#pragma once

#include <optional>

#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/algorithms/statistics/tail_fit.hpp"
#include "sixhop/engine/comm.hpp"

namespace sixhop {

struct PowerLaw {
  enum class Verdict : std::uint8_t {
    too_few,     ///< under 50 values in the tail
    too_narrow,  ///< the tail spans less than a factor of ten
    not_heavy,   ///< an exponential is not clearly worse
    rejected,    ///< p is under 0.1
    lognormal,   ///< that is clearly better
    plausible,
  };

  TailFit fit;
  Estimate alpha;  ///< with the bootstrap's interval
  /// The share of samples from the fitted law that their own fits suit no better.
  Estimate p_value;
  Contest lognormal;
  Contest exponential;
  Verdict verdict = Verdict::too_few;
};

/// Collective: the ranks share the `replicates` of the bootstrap. Zeros are left out, and two
/// distinct values must remain.
[[nodiscard]] std::optional<PowerLaw> test_power_law(const Comm& comm, const Histogram& values,
                                                     Count replicates, std::uint64_t seed);

}  // namespace sixhop
