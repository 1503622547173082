#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/power_law_report.hpp"
#include "sixhop/io/text/count_table.hpp"

namespace sixhop {
namespace {

class PowerLawJob : public Job {
  void declare(Options& options) override {
    options.add_input("values", values_, "Whole numbers, each with an optional count")
        .in_place_of_graph();
    law_.declare(options);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.is_random = true;
    plan.plots = {"values"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    const Histogram values = read_counts(graph.runtime(), *values_, {"value", "nodes", 0});
    Report report;
    report.plots = {{"values", "Distribution of the values", "Value x", "Share that are at least x",
                     Plot::Style::log_log,
                     law_.add(report.result, "power_law", "values", values, context)}};
    return report;
  }

  std::optional<Path> values_;
  PowerLawReport law_;
};

}  // namespace

JobKind power_law_job() {
  return {.name = "power-law",
          .description = "Fit and test a power law on a table of whole numbers",
          .job = std::make_shared<PowerLawJob>(),
          .takes_graph = false};
}

}  // namespace sixhop
