#include "sixhop/algorithms/statistics/estimate.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace sixhop {

Estimate Estimate::around(double value, double margin, double least, double most) {
  return {value, std::min(value, std::max(value - margin, least)),
          std::max(value, std::min(value + margin, most))};
}

Estimate Estimate::of_share(Count hits, Count draws) {
  constexpr double z = 1.959963984540054;
  const auto count = static_cast<double>(draws);
  const double share = static_cast<double>(hits) / count;
  const double centre = (share * count + z * z / 2) / (count + z * z);
  const double margin = z * std::sqrt(count * share * (1 - share) + z * z / 4) / (count + z * z);
  return {share, hits == 0 ? 0 : centre - margin, hits == draws ? 1 : centre + margin};
}

Intervals::Intervals(Count draws, double sampled) {
  if (draws < 2 || sampled >= 1) return;
  const auto count = static_cast<double>(draws);
  factor_ = quantile(boost::math::students_t(count - 1), 0.975) *
            std::sqrt((1 - sampled) * count / (count - 1));
}

double Intervals::margin(double residuals) const {
  return factor_ * std::sqrt(std::max(residuals, 0.0));
}

Estimate Intervals::ratio(const Moments& values, const Moments& weights, double least,
                          double most) const {
  const double value = values.sum / weights.sum;
  const double residuals =
      values.squares - 2 * value * values.products + value * value * weights.squares;
  return Estimate::around(value, margin(residuals) / weights.sum, least, most);
}

}  // namespace sixhop
