#include "sixhop/algorithms/structure/clustering.hpp"

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"

namespace sixhop {
namespace {

constexpr const char* no_wedges = "no node has two neighbours";

Report describe_sample(const SampledClustering& found, Count samples) {
  Json result{{"exact", false}, {"wedges_sampled", samples}};
  add_estimate(result, "triangles", found.triangles, true);
  add_estimate(result, "average_clustering", found.average, true);
  found.transitivity ? add_estimate(result, "transitivity", *found.transitivity, true)
                     : add_undefined(result, "transitivity", no_wedges);
  return {result};
}

Report describe_clustering(const Graph& graph, Clustering found) {
  Json result{{"exact", true},
              {"triangles", found.triangles},
              {"average_clustering", found.average},
              {"transitivity", found.transitivity.value_or(0)}};
  if (!found.transitivity) add_undefined(result, "transitivity", no_wedges);
  using Class = Clustering::Class;
  const std::vector<Count> degrees = map_list(found.by_degree, &Class::degree);
  const std::vector<double> means = map_list(found.by_degree, &Class::mean);
  return {result,
          {node_table(graph, {node_column(graph, "triangles", std::move(found.at_node)),
                              node_column(graph, "clustering", std::move(found.local))}),
           small_table(graph.comm(), "clustering", degrees.size(),
                       {list_column("degree", degrees),
                        list_column("nodes", map_list(found.by_degree, &Class::nodes)),
                        list_column("clustering", means)})},
          {{"clustering",
            "Clustering against degree",
            "Neighbours",
            "Mean local clustering",
            Plot::Style::log_log,
            {{.x = {degrees.begin(), degrees.end()}, .y = means}}}}};
}

class ClusteringJob : public Job {
  void declare(Options& options) override {
    options.add_flag("count-arcs", count_arcs_,
                     "Count the arcs among a node's neighbours, as Graphalytics does");
    options.add("wedges", "N", wedges_, "Estimate from N random wedges, in place of counting")
        .between(1, 1e15)
        .excludes("count-arcs");
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.needs_direction = count_arcs_;
    plan.takes_weights = false;
    plan.is_random = wedges_.has_value();
    if (wedges_) return;
    plan.tables = {"nodes", "clustering"};
    plan.plots = {"clustering"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    return wedges_ ? describe_sample(sample_clustering(graph, *wedges_, context.seed), *wedges_)
                   : describe_clustering(graph, clustering(graph, count_arcs_));
  }

  bool count_arcs_ = false;
  std::optional<Count> wedges_;
};

}  // namespace

JobKind clustering_job() {
  return {"clustering", "Triangles, and how often neighbours are joined",
          std::make_shared<ClusteringJob>()};
}

}  // namespace sixhop
