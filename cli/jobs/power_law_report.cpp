#include "sixhop/cli/jobs/power_law_report.hpp"

#include <cmath>

#include "sixhop/algorithms/statistics/power_law.hpp"
#include "sixhop/cli/jobs/estimates.hpp"

namespace sixhop {
namespace {

constexpr std::array verdicts{
    "too few values in the tail to tell",
    "not a power law: the tail spans less than a factor of ten",
    "not a power law: an exponential tail fits about as well, or better",
    "heavier than exponential, but a power law is rejected",
    "heavier than exponential, and a lognormal fits better than a power law",
    "a power law is plausible"};

Series fitted_line(const TailFit& fit, double largest, double values) {
  Series line{.name = fmt::format("power law, α = {:.2f}", fit.alpha), .is_line = true};
  for (double x = fit.xmin; x < 1.1 * largest; x = std::ceil(1.1 * x)) {
    const double share = fit.share_from(x) * fit.tail / values;
    if (share * values < 0.5) break;
    line.x.push_back(x);
    line.y.push_back(share);
  }
  return line;
}

}  // namespace

void PowerLawReport::declare(Options& options) {
  options.add("bootstrap", "N", replicates_, "Samples for the power law's p and interval")
      .between(20, 1e6);
}

std::vector<Series> PowerLawReport::add(Json& result, const std::string& key,
                                        const std::string& name, const Histogram& values,
                                        const JobContext& context) const {
  std::vector<Series> series{tail_series(name, values)};
  const std::optional<PowerLaw> law =
      test_power_law(context.comm, values, replicates_, context.seed);
  if (!law) {
    add_undefined(result, key, "there are not two different values above zero");
    return series;
  }
  Json& figures = result[key];
  figures["verdict"] = verdicts.at(static_cast<std::size_t>(law->verdict));
  figures["plausible"] = law->verdict == PowerLaw::Verdict::plausible;
  add_estimate(figures, "alpha", law->alpha, true);
  figures["xmin"] = static_cast<Count>(law->fit.xmin);
  figures["tail_size"] = static_cast<Count>(law->fit.tail);
  figures["ks_distance"] = law->fit.distance;
  add_estimate(figures, "p_value", law->p_value, true);
  for (const auto& [rival, contest] :
       {std::pair("lognormal", law->lognormal), std::pair("exponential", law->exponential)})
    figures[rival] = {{"log_likelihood_ratio", contest.log_ratio}, {"p_value", contest.p_value}};
  const double positive = static_cast<double>(values.rbegin()->second) / series[0].y.back();
  series.push_back(fitted_line(law->fit, series[0].x.back(), positive));
  return series;
}

}  // namespace sixhop
