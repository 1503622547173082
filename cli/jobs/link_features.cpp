#include "sixhop/algorithms/ranking/link_features.hpp"

#include "sixhop/algorithms/structure/degrees.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/pagerank_options.hpp"

namespace sixhop {
namespace {

std::vector<Column> feature_columns(const Graph& graph, LinkFeatures features, bool has_trust) {
  const auto found = std::make_shared<LinkFeatures>(std::move(features));
  std::vector<Column> columns;
  const auto add = [&](std::string name, auto cell) {
    columns.emplace_back(std::move(name), [&graph, found, cell](std::size_t row) {
      return cell(*found, graph.node_at(row));
    });
  };
  const auto add_by_hops = [&](const std::string& name, auto cell) {
    for (std::size_t at = 0; at < feature_hops; ++at) {
      add(name + std::to_string(at + 1),
          [cell, at](const LinkFeatures& all, Node node) { return cell(all, node, at); });
    }
  };
  add("pagerank", [](const LinkFeatures& all, Node node) { return all.plain.rank[node]; });
  add_by_hops("truncated_", [](const LinkFeatures& all, Node node, std::size_t at) {
    return all.truncated[at][node];
  });
  add_by_hops("truncated_ratio_", [](const LinkFeatures& all, Node node, std::size_t at) {
    return all.truncated[at][node] / all.plain.rank[node];
  });
  if (has_trust) {
    add("trustrank", [](const LinkFeatures& all, Node node) { return all.trust[node]; });
    add("spam_mass", [](const LinkFeatures& all, Node node) {
      return 1 - all.trust[node] / all.plain.rank[node];
    });
  }
  add_by_hops("supporters_", [](const LinkFeatures& all, Node node, std::size_t at) {
    return static_cast<Count>(all.supporters[node][at]);
  });
  for (const Side side : {Side::in, Side::out}) {
    add(side == Side::in ? "in_degree" : "out_degree",
        [&lists = graph.adjacency(side)](const LinkFeatures&, Node node) {
          return lists.degree(node);
        });
  }
  columns.push_back(node_column(graph, "reciprocity", reciprocities(graph)));
  const NodeArray<Count> degrees = total_degrees(graph);
  for (const Side side : {Side::in, Side::out}) {
    columns.push_back(node_column(graph, side == Side::in ? "source_degree" : "target_degree",
                                  mean_degree_in_list(graph, side, degrees)));
  }
  return columns;
}

class LinkFeaturesJob : public Job {
  void declare(Options& options) override {
    options.add_input("trusted", trusted_, "For TrustRank: ids, and optionally weights");
    declare_convergence(options, how_.ranks);
    options.add("runs", "N", how_.runs, "Estimates of the supporters to average (default: 1 to 8)")
        .between(1, 1e4);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if (how_.ranks.damping == 1) throw bad_input("--damping: the ratios need it to be below 1");
    plan.is_random = true;
    plan.tables = {"nodes"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    LinkFeatureOptions how = how_;
    how.seed = context.seed;
    NodeArray<double> shares;
    if (trusted_) how.ranks.teleport = &(shares = read_teleport(graph, *trusted_));
    LinkFeatures found = link_features(graph, how);
    Report report = describe_convergence(graph, found.plain, how.ranks);
    report.result["runs"] = found.runs;
    report.result["top"] = describe_scores(
        graph, top_nodes(graph, 10, [&](Node node) { return found.plain.rank[node]; }), "pagerank");
    report.tables = {
        node_table(graph, feature_columns(graph, std::move(found), trusted_.has_value()))};
    return report;
  }

  LinkFeatureOptions how_;
  std::optional<Path> trusted_;
};

}  // namespace

JobKind link_features_job() {
  return {"link-features", "Ranks, supporters and degrees of each node, for spam classifiers",
          std::make_shared<LinkFeaturesJob>()};
}

}  // namespace sixhop
