#include "sixhop/algorithms/communities/communities.hpp"

#include <cmath>

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/picture.hpp"
#include "sixhop/engine/derived_graph.hpp"

namespace sixhop {
namespace {

class CommunitiesJob : public Job {
 public:
  explicit CommunitiesJob(bool is_in_study) : is_in_study_(is_in_study) {}

 private:
  void declare(Options& options) override {
    // A study's other jobs have taken these names.
    if (is_in_study_) return;
    options.add_choice("method", {"louvain", "labels"}, method_,
                       "The Louvain method, or label propagation");
    options.add("iterations", "N", iterations_,
                "The most steps of labels (default: 10), or rounds at each level of louvain (32)");
    options.add("resolution", "X", how_.resolution, "Above 1 gives smaller communities")
        .between(1e-6, 1e6);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if (method_ == "louvain" && iterations_ == Count{0})
      throw bad_input("--iterations: the Louvain method needs at least 1");
    plan.needs_direction = false;
    plan.takes_weights = plan.is_random = method_ == "louvain";
    plan.tables = {"nodes", "sizes"};
    plan.plots = {"sizes"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    Report report{{{"method", method_}}};
    const Underlying undirected(graph, true);
    Labels labels;
    if (method_ == "louvain") {
      how_.seed = context.seed;
      how_.most_rounds = iterations_.value_or(how_.most_rounds);
      labels = louvain(undirected.graph(), how_);
    } else {
      const Propagation found = propagate_labels(graph, iterations_.value_or(10));
      report.result.update({{"iterations", found.iterations}, {"settled", found.settled}});
      labels = Labels(undirected.graph());
      for_each_node(undirected.graph(),
                    [&](Node node) { labels[node] = found.labels[undirected.given_node(node)]; });
    }
    const double quality = modularity(undirected.graph(), labels, how_.resolution);
    labels = undirected.to_given(std::move(labels));
    const Census census = method_ == "louvain" ? take_census(graph, labels)
                                               : take_census(graph, name_by_least(graph, labels));
    report.result.update(
        {{"count", census.count}, {"largest", census.largest}, {"modularity", quality}});
    if (std::isnan(quality)) add_undefined(report.result, "modularity", "no edge has any weight");
    if (!context.wants_tables) return report;
    report.tables = {node_table(graph, {id_column(graph, "community", labels)}),
                     histogram_table(graph.comm(), "sizes", "size", "count", census.sizes)};
    report.plots = {{"sizes",
                     "Sizes of the communities",
                     "Nodes in the community",
                     "Communities",
                     Plot::Style::log_log,
                     {series_of(census.sizes)}}};
    if (is_in_study_)
      report.plots.push_back(make_picture(graph, undirected, {.communities = &labels}).plot);
    return report;
  }

  bool is_in_study_;
  std::string method_ = "louvain";
  std::optional<Count> iterations_;
  LouvainOptions how_;
};

}  // namespace

JobKind communities_job(bool is_in_study) {
  return {"communities", "Groups of nodes with many edges among them",
          std::make_shared<CommunitiesJob>(is_in_study)};
}

}  // namespace sixhop
