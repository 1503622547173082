#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"

namespace sixhop {
namespace {

class InfoJob : public Job {
  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    plan.needs_direction = false;
    plan.load.allow_negative_weights = true;
  }

  Report run(const Graph& graph, const JobContext& /*context*/) override {
    const GraphFacts& facts = graph.facts();
    Json result{{"isolated", facts.isolated}};
    if (!facts.directed || facts.edges == 0) {
      add_undefined(result, "reciprocity",
                    facts.directed ? "there are no arcs" : "the graph is undirected");
    } else {
      result["reciprocity"] =
          static_cast<double>(facts.mutual_arcs) / static_cast<double>(facts.edges);
    }
    constexpr std::array id_kinds{"integers", "integers", "names"};
    result["ids"] = id_kinds.at(static_cast<std::size_t>(graph.ids().kind()));
    result["first_id"] = id_of(graph, 0);
    result["last_id"] = id_of(graph, facts.nodes - 1);
    result["attributes"] = Json::array();
    for (const Attribute& attribute : graph.attributes())
      result["attributes"].push_back(attribute.name);
    return {result};
  }
};

}  // namespace

JobKind info_job() {
  return {"info", "Count nodes and edges, and say how the graph was read",
          std::make_shared<InfoJob>()};
}

}  // namespace sixhop
