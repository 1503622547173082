#include "sixhop/cli/jobs/pagerank_options.hpp"

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/reduce.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

class PageRankJob : public Job {
  void declare(Options& options) override {
    declare_convergence(options, how_);
    options.add("iterations", "N", how_.iterations, "Take exactly N steps from the uniform vector")
        .excludes("max-iterations");
    options.add_input("teleport", teleport_, "Jump to these nodes: ids, and optionally weights");
    options.add("top", "K", top_, "How many of the best nodes to list")
        .between(0, 100000)
        .affects(Option::Effect::report);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override { plan.tables = {"nodes"}; }

  Report run(const Graph& graph, const JobContext& /*context*/) override {
    PageRankOptions how = how_;
    NodeArray<double> shares;
    if (teleport_) how.teleport = &(shares = read_teleport(graph, *teleport_));
    PageRank ranks = pagerank(graph, how);

    const std::vector<ScoredNode> best =
        top_nodes(graph, top_, [&](Node node) { return ranks.rank[node]; });
    Report report = describe_convergence(graph, ranks, how);
    report.result["top"] = describe_scores(graph, best, "pagerank");
    report.tables = {node_table(graph, {node_column(graph, "pagerank", std::move(ranks.rank))})};
    return report;
  }

  PageRankOptions how_;
  std::optional<Path> teleport_;
  Count top_ = 10;
};

}  // namespace

void declare_convergence(Options& options, PageRankOptions& how) {
  options.add("damping", "P", how.damping, "The chance of following an arc").between(0, 1);
  options.add("tol", "X", how.tolerance, "Stop when the L1 change is below this")
      .between(1e-300, 2);
  options.add("max-iterations", "N", how.max_iterations, "Give up after this many steps")
      .between(1, infinity);
}

NodeArray<double> read_teleport(const Graph& graph, const Path& file) {
  const bool names = graph.ids().kind() == IdKind::names;
  return NodeTable(graph.runtime(), Source(file), std::nullopt, names).weights(graph);
}

Report describe_convergence(const Graph& graph, const PageRank& ranks, const PageRankOptions& how) {
  Report report{{{"iterations", ranks.iterations},
                 {"residual", ranks.residual},
                 {"converged", ranks.converged}}};
  if (ranks.iterations == 0) add_undefined(report.result, "residual", "no step was taken");
  if (!ranks.converged && !how.iterations) {
    report.status = Status::not_converged;
    graph.runtime().note(
        fmt::format("PageRank did not converge in {} steps: the last changed it by {:.3g}; raise "
                    "--max-iterations or --tol, or lower --damping",
                    ranks.iterations, ranks.residual));
  }
  return report;
}

JobKind pagerank_job() {
  return {"pagerank", "Rank the nodes by PageRank", std::make_shared<PageRankJob>()};
}

}  // namespace sixhop
