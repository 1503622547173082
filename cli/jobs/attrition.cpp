#include "sixhop/cli/jobs/chain_lengths.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/io/text/count_table.hpp"

namespace sixhop {
namespace {

class AttritionJob : public Job {
  void declare(Options& options) override {
    options
        .add_input("lengths", lengths_, "The chains that arrived: lengths, and optionally counts")
        .in_place_of_graph();
    options.add("starters", "N", starters_, "How many chains were started")
        .between(1, 1e15)
        .required();
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.tables = plan.plots = {"lengths"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    const Histogram arrivals = read_counts(graph.runtime(), *lengths_, {"length", "chains", 1});
    Count arrived = 0;
    for (const auto& entry : arrivals) arrived += entry.second;
    if (arrived > starters_)
      throw bad_input("--starters: {} has {} chains, which is more", lengths_->string(), arrived);
    const Attrition found = infer_attrition(arrivals, starters_);
    Report report{{{"chains", starters_}, {"completed", arrived}}};
    add_estimate(report.result, "survival", found.survival, found.has_intervals);
    add_chain_lengths(report, context.comm, arrivals, found);
    return report;
  }

  std::optional<Path> lengths_;
  Count starters_ = 0;
};

}  // namespace

JobKind attrition_job() {
  return {.name = "attrition",
          .description = "Correct a table of chain lengths for the chains that were dropped",
          .job = std::make_shared<AttritionJob>(),
          .takes_graph = false};
}

}  // namespace sixhop
