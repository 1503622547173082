#include "sixhop/algorithms/ranking/betweenness.hpp"

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"

namespace sixhop {
namespace {

class BetweennessJob : public Job {
  void declare(Options& options) override {
    options.add_count_or_all(
        "sources", sources_,
        "How many nodes to search from (default: all up to 50,000, else 1,024)");
    options.add("top", "K", top_, "How many of the best nodes to list")
        .between(0, 100000)
        .affects(Option::Effect::report);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.takes_weights = false;
    plan.is_random = true;
    plan.tables = {"nodes"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    const Count nodes = graph.node_count();
    Betweenness found = betweenness(graph, sources_.value_or(default_sources(nodes)), context.seed);
    const bool is_exact = found.sources == nodes;
    const bool has_margins = !is_exact && found.sources > 1;
    const std::vector<ScoredNode> best =
        top_nodes(graph, top_, [&](Node node) { return found.scores[node]; });
    Json top = describe_scores(graph, best, "betweenness");
    std::vector<Count> margins(best.size());
    for (std::size_t at = 0; at < best.size() && has_margins; ++at) {
      if (const std::optional<Node> node = graph.find(best[at].index))
        margins[at] = std::bit_cast<Count>(found.margins[*node]);
    }
    graph.comm().sum_each(margins);
    for (std::size_t at = 0; at < best.size() && has_margins; ++at) {
      add_estimate(top[at], "betweenness",
                   Estimate::around(best[at].score, std::bit_cast<double>(margins[at])), true);
    }
    std::vector columns{node_column(graph, "betweenness", std::move(found.scores))};
    if (has_margins) columns.push_back(node_column(graph, "margin", std::move(found.margins)));
    return {.result = {{"sources", found.sources}, {"exact", is_exact}, {"top", top}},
            .tables = {node_table(graph, std::move(columns))}};
  }

  std::optional<Count> sources_;
  Count top_ = 10;
};

}  // namespace

JobKind betweenness_job() {
  return {"betweenness", "How many shortest paths pass through each node",
          std::make_shared<BetweennessJob>()};
}

}  // namespace sixhop
