#pragma once

#include "sixhop/algorithms/search/attrition.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

/// Adds the mean lengths, and the table and the plot "lengths".
inline void add_chain_lengths(Report& report, const Comm& comm, const Histogram& arrivals,
                              const Attrition& found) {
  Table& table =
      report.tables.emplace_back(histogram_table(comm, "lengths", "length", "chains", arrivals));
  Series seen = series_of(arrivals);
  const double total = std::accumulate(seen.y.begin(), seen.y.end(), 0.0);
  for (double& chains : seen.y) chains /= total;
  seen.name = "as seen";
  table.columns.insert(table.columns.end(), {list_column("share", seen.y),
                                             list_column("corrected_share", found.shares)});
  Plot& plot = report.plots.emplace_back(Plot{"lengths",
                                              "Lengths of the chains that arrive",
                                              "Steps",
                                              "Share of the chains",
                                              Plot::Style::counts,
                                              {seen}});
  if (arrivals.empty()) {
    for (const char* key : {"mean_length", "corrected_mean_length"})
      add_undefined(report.result, key, "no chain arrived");
    return;
  }
  if (found.survival.value < 1) plot.series.push_back({"corrected", seen.x, found.shares});
  add_estimate(report.result, "mean_length", found.raw_mean, found.has_intervals);
  add_estimate(report.result, "corrected_mean_length", found.corrected_mean, found.has_intervals);
}

}  // namespace sixhop
