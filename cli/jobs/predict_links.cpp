#include <xxhash.h>

#include <cmath>

#include "sixhop/algorithms/prediction/links.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/roc_report.hpp"
#include "sixhop/cli/jobs/shortlist_table.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

NodeTrait read_trait(const Graph& graph, const std::string& name) {
  const Attribute& column = find_attribute(graph, name);
  if (is_numeric(graph, column)) return {finite_attribute(graph, name), true};
  NodeArray<double> hashes(graph);
  for_each_node(graph, [&](Node node) {
    const std::string_view cell = column.cells[graph.position(node)];
    hashes[node] = is_missing(cell) ? std::nan("")
                                    : static_cast<double>(XXH3_64bits(cell.data(), cell.size()));
  });
  return {std::move(hashes)};
}

class PredictLinksJob : public Job {
  void declare(Options& options) override {
    options.add("holdout", "SHARE", held_out_, "The share of the edges to test on, up to 100,000")
        .between(1e-9, 0.9);
    options.add_list("features", "COL,...", features_, "Node attributes for the regression");
    options.add("candidates", "K", candidates_, "How many new links to propose for each node")
        .between(0, 10000)
        .needs_directory();
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.needs_direction = plan.takes_weights = false;
    plan.is_random = true;
    plan.tables = {"roc", "candidates"};
    plan.plots = {"roc"};
  }

  Report run(const Graph& given, const JobContext& context) override {
    const Underlying undirected(given);
    std::optional<Graph> loopless;
    if (given.facts().self_loops > 0)
      loopless = edge_subgraph(undirected.graph(), std::not_equal_to());
    const Graph& graph = loopless ? *loopless : undirected.graph();

    std::vector<std::string> names{"common_neighbours", "jaccard", "adamic_adar"};
    std::vector<std::string> terms = names;
    names.emplace_back("logistic");
    LinkOptions how{.held_out = held_out_,
                    .candidates = context.wants_tables ? candidates_ : 0,
                    .seed = context.seed};
    for (const std::string& name : features_) {
      terms.push_back("same " + name);
      if (how.traits.emplace_back(read_trait(graph, name)).is_number)
        terms.push_back("difference in " + name);
    }
    const LinkPredictions found = predict_links(graph, how);

    Report report{{{"held_out", found.held_out}, {"non_edges", found.non_edges}}};
    for (std::size_t at = 0; at < names.size(); ++at)
      add_estimate(report.result["auc"], names[at], found.curves[at].auc, true);
    for (std::size_t at = 0; at < terms.size(); ++at) {
      report.result["coefficients"].push_back(
          {{"feature", terms[at]}, {"coefficient", found.coefficients[at]}});
    }
    add_roc_curves(report, context.comm, "score", names, found.curves);
    if (found.hub_degree) {
      report.result["hub_degree"] = *found.hub_degree;
      graph.runtime().note(fmt::format(
          "to bound the work, only common neighbours of degree up to {} chose the candidates; "
          "their scores count all",
          *found.hub_degree));
    }
    if (found.candidates) {
      report.tables.push_back(shortlist_table(
          "candidates", *found.candidates, graph, graph,
          {"node", "candidate", "common_neighbours", "jaccard", "adamic_adar", "logistic"}));
    }
    return report;
  }

  double held_out_ = 0.1;
  Count candidates_ = 5;
  std::vector<std::string> features_;
};

}  // namespace

JobKind predict_links_job() {
  return {"predict-links", "Score ways to find missing edges, and propose some for each node",
          std::make_shared<PredictLinksJob>()};
}

}  // namespace sixhop
