#include <cmath>

#include "sixhop/algorithms/statistics/correlations.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/io/text/measurements.hpp"

namespace sixhop {
namespace {

std::vector<Table> graph_tables(const Comm& comm, TextList variables,
                                std::vector<Correlations::Pair> found) {
  const auto names = std::make_shared<TextList>(std::move(variables));
  const auto pairs = std::make_shared<std::vector<Correlations::Pair>>(std::move(found));
  std::vector<Count> degrees(names->size());
  for (const Correlations::Pair& pair : *pairs) {
    ++degrees[pair.first];
    ++degrees[pair.second];
  }
  comm.sum_each(degrees);
  return {{"edges",
           pairs->size(),
           {{"source", [=](std::size_t row) { return (*names)[(*pairs)[row].first]; }},
            {"target", [=](std::size_t row) { return (*names)[(*pairs)[row].second]; }},
            {"type", [](std::size_t) { return std::string_view("Undirected"); }},
            {"weight", [=](std::size_t row) { return std::abs((*pairs)[row].correlation); }},
            {"correlation", [=](std::size_t row) { return (*pairs)[row].correlation; }},
            {"p_value", [=](std::size_t row) { return (*pairs)[row].p_value; }}}},
          small_table(comm, "nodes", names->size(),
                      {list_column("node", *names), list_column("degree", degrees)})};
}

class CorrelateJob : public Job {
  void declare(Options& options) override {
    options.add_input("table", table_, "A table of measurements").in_place_of_graph();
    options.add_choice("variables", {"columns", "rows"}, layout_,
                       "Which of the two are the variables");
    options.add_choice("header", {"auto", "yes", "no"}, header_,
                       "Whether the first row holds names");
    options.add("alpha", "P", alpha_, "The level of the test").between(1e-300, 1);
    options.add_choice("correction", {"bh", "bonferroni", "none"}, correction_,
                       "For the many tests; bh is Benjamini and Hochberg's");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.tables = {"edges", "nodes"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    Measurements table =
        read_measurements(graph.runtime(), *table_, layout_ == "rows",
                          header_ == "auto" ? std::nullopt : std::optional(header_ == "yes"));
    if (table.samples < 3 || table.variables.size() < 2) {
      throw bad_input("{}: a test needs 2 variables and 3 samples, but it has {} and {}",
                      table_->string(), table.variables.size(), table.samples);
    }
    Correlations found = correlate(graph, std::move(table.values), table.samples, alpha_,
                                   correction_ == "bh"     ? Correction::benjamini_hochberg
                                   : correction_ == "none" ? Correction::none
                                                           : Correction::bonferroni);
    Report report{{{"variables", table.variables.size()},
                   {"samples", table.samples},
                   {"tests", found.tests},
                   {"edges", context.comm.sum(found.pairs.size())},
                   {"uncorrected_edges", found.uncorrected},
                   {"p_threshold", found.threshold}}};
    report.tables = graph_tables(context.comm, std::move(table.variables), std::move(found.pairs));
    return report;
  }

  std::optional<Path> table_;
  std::string layout_ = "columns";
  std::string header_ = "auto";
  double alpha_ = 0.05;
  std::string correction_ = "bh";
};

}  // namespace

JobKind correlate_job() {
  return {.name = "correlate",
          .description = "Make a graph of the variables of a table that are correlated",
          .job = std::make_shared<CorrelateJob>(),
          .takes_graph = false};
}

}  // namespace sixhop
