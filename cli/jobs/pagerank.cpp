#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/pagerank_options.hpp"
#include "sixhop/engine/reduce.hpp"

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

JobKind pagerank_job() {
  return {"pagerank", "Rank the nodes by PageRank", std::make_shared<PageRankJob>()};
}

}  // namespace sixhop
