#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/io/save_graph.hpp"

namespace sixhop {
namespace {

class ConvertJob : public Job {
  void declare(Options& options) override {
    options.add("to", "FILE", target_, "A graph store (.h5), or an edge list (.tsv, .csv, .txt)")
        .required();
  }

  void plan(const JobContext& context, JobPlan& plan) override {
    plan.needs_direction = false;
    plan.load.allow_negative_weights = true;
    plan.load.keep_own_weights = true;
    plan.load.keep_everything = names_graph_store(target_);
    require_savable(context.comm, target_, {context.overwrite, context.inputs});
  }

  Report run(const Graph& graph, const JobContext& context) override {
    graph.runtime().progress("writing", std::nullopt);
    const std::optional<Path> nodes =
        save_graph(graph, target_, {context.overwrite, context.inputs});
    Json result{{"file", target_}};
    if (nodes) {
      result["node_table"] = nodes->string();
      graph.runtime().note(
          fmt::format("an edge list has no place for isolated nodes or attributes; to get them "
                      "back, give --nodes {}",
                      nodes->string()));
    }
    return {result};
  }

  std::string target_;
};

}  // namespace

JobKind convert_job() {
  return {.name = "convert",
          .description = "Write the graph as a graph store or an edge list",
          .job = std::make_shared<ConvertJob>(),
          .only_writes = true};
}

}  // namespace sixhop
