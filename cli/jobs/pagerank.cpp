#include "sixhop/algorithms/ranking/pagerank.hpp"

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/reduce.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

class PageRankJob : public Job {
  void declare(Options& options) override {
    options.add("damping", "P", how_.damping, "The chance of following an arc").between(0, 1);
    options.add("tol", "X", how_.tolerance, "Stop when the L1 change is below this")
        .between(1e-300, 2);
    options.add("max-iterations", "N", how_.max_iterations, "Give up after this many steps")
        .between(1, infinity);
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
    if (teleport_) {
      const bool names = graph.ids().kind() == IdKind::names;
      shares = NodeTable(graph.runtime(), *teleport_, std::nullopt, names).weights(graph);
      how.teleport = &shares;
    }
    PageRank ranks = pagerank(graph, how);

    Report report;
    report.result = {{"iterations", ranks.iterations},
                     {"residual", ranks.residual},
                     {"converged", ranks.converged},
                     {"top", top_of(graph, ranks.rank)}};
    if (ranks.iterations == 0) add_undefined(report.result, "residual", "no step was taken");
    if (!ranks.converged && !how.iterations) {
      report.status = Status::not_converged;
      graph.runtime().note(
          fmt::format("PageRank did not converge in {} steps: the last changed it by {:.3g}; raise "
                      "--max-iterations or --tol, or lower --damping",
                      ranks.iterations, ranks.residual));
    }
    report.tables = {node_table(graph, {node_column(graph, "pagerank", std::move(ranks.rank))})};
    return report;
  }

  [[nodiscard]] Json top_of(const Graph& graph, const NodeArray<double>& rank) const {
    const std::vector<ScoredNode> best =
        top_nodes(graph, top_, [&](Node node) { return rank[node]; });
    std::vector<Index> indices(best.size());
    std::ranges::transform(best, indices.begin(), &ScoredNode::index);
    const std::vector<std::string> ids = graph.ids_of(indices);
    Json top = Json::array();
    for (std::size_t at = 0; at < best.size(); ++at) {
      top.push_back({{"node", ids[at]}, {"pagerank", best[at].score}});
    }
    return top;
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
