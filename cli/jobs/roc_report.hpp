#pragma once

#include "sixhop/algorithms/statistics/roc.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

/// Adds the table and the plot "roc". The column `title` has the name of each row's curve.
inline void add_roc_curves(Report& report, const Comm& comm, const std::string& title,
                           const std::vector<std::string>& names, const std::vector<Roc>& curves) {
  constexpr std::size_t most_plotted = 6;
  Plot plot{"roc", "ROC curves", "False positive rate", "True positive rate", Plot::Style::curves};
  TextList owners;
  Roc all;
  for (std::size_t at = 0; at < curves.size(); ++at) {
    const Roc& curve = curves[at];
    Series series{names[at], {0}, {0}};
    for (std::size_t point = 0; point < curve.thresholds.size(); ++point) {
      owners.push_back(names[at]);
      all.thresholds.push_back(curve.thresholds[point]);
      all.false_positive_rates.push_back(series.x.emplace_back(curve.false_positive_rates[point]));
      all.true_positive_rates.push_back(series.y.emplace_back(curve.true_positive_rates[point]));
    }
    if (at < most_plotted) plot.series.push_back(std::move(series));
  }
  report.tables.push_back(
      small_table(comm, "roc", owners.size(),
                  {list_column(title, owners), list_column("threshold", all.thresholds),
                   list_column("false_positive_rate", all.false_positive_rates),
                   list_column("true_positive_rate", all.true_positive_rates)}));
  report.plots.push_back(std::move(plot));
}

}  // namespace sixhop
