// Estimates in a job's result.
#pragma once

#include <string>
#include <vector>

#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/io/json.hpp"

namespace sixhop {

/// How many nodes a job searches from, unless the user says.
constexpr Count default_sources(Count nodes) { return nodes <= 50000 ? nodes : 1024; }

inline void add_undefined(Json& result, const std::string& key, const std::string& reason) {
  result[key] = nullptr;
  result[key + "_reason"] = reason;
}

/// Leaves out the interval of an `exact` figure.
inline void add_estimate(Json& result, const std::string& key, const Estimate& figure,
                         bool has_interval, bool exact = false) {
  result[key] = figure.value;
  if (exact) return;
  result[key + "_ci95"] = has_interval ? Json{figure.low, figure.high} : Json();
  if (!has_interval) result[key + "_reason"] = "an estimate from one draw has no interval";
}

}  // namespace sixhop
