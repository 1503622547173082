#pragma once

#include "sixhop/cli/job.hpp"

namespace sixhop {

/// The test of a power law, as the jobs that have one offer and report it.
class PowerLawReport {
 public:
  void declare(Options& options);
  /// Collective. Sets `result[key]`, and returns what to draw: the share of the values above zero
  /// that are at least each one, under `name`, and the fit.
  std::vector<Series> add(Json& result, const std::string& key, const std::string& name,
                          const Histogram& values, const JobContext& context) const;

 private:
  Count replicates_ = 400;
};

}  // namespace sixhop
