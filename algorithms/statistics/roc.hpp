#pragma once

#include <span>
#include <vector>

#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/engine/comm.hpp"

namespace sixhop {

/// How well a score tells positive cases from negative ones.
struct Roc {
  /// The chance that a positive case outscores a negative one, with ties as half. It is exact; the
  /// interval is Hanley and McNeil's (1982).
  Estimate auc;
  /// From the highest down: up to 1,001 scores, and the shares of cases that reach each.
  std::vector<double> thresholds;
  std::vector<double> false_positive_rates;
  std::vector<double> true_positive_rates;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & auc & thresholds & false_positive_rates & true_positive_rates;
  }
};

/// Collective: each rank gives some cases. There must be a positive and a negative one in all.
[[nodiscard]] Roc find_roc(const Comm& comm, std::span<const double> scores,
                           std::span<const std::uint8_t> outcomes);

}  // namespace sixhop
