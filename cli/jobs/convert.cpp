#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/io/save_graph.hpp"

namespace sixhop {
namespace {

class ConvertJob : public Job {
  void declare(Options& options) override {
    options
        .add("to", "FILE", target_,
             "A graph store (.h5), an edge list (.tsv, .csv, .txt), .mtx, .metis or .graphml")
        .required();
    options.add_flag("unweighted", unweighted_, "Leave out the file's weights");
  }

  void plan(const JobContext& context, JobPlan& plan) override {
    const SavedFormat format = saved_format(target_);
    if (unweighted_ && plan.load.weight) throw bad_input("--unweighted excludes --weight");
    // The others must say whether they are directed.
    plan.needs_direction = format != SavedFormat::store && format != SavedFormat::edge_list;
    plan.takes_weights = !unweighted_;
    plan.load.allow_negative_weights = true;
    plan.load.keep_own_weights = !unweighted_;
    plan.load.keep_everything = format == SavedFormat::store && !unweighted_;
    require_savable(context.comm, target_, {context.overwrite, context.inputs});
  }

  Report run(const Graph& graph, const JobContext& context) override {
    graph.runtime().progress("writing", std::nullopt);
    const std::optional<Remainder> rest =
        save_graph(graph, target_, {context.overwrite, context.inputs});
    Json result{{"file", target_}};
    if (rest) {
      result["node_table"] = rest->node_table.string();
      graph.runtime().note(
          fmt::format("this format has no place for the {}; to get them back, give --nodes {}",
                      rest->what, rest->node_table.string()));
    }
    return {result};
  }

  std::string target_;
  bool unweighted_ = false;
};

}  // namespace

JobKind convert_job() {
  return {.name = "convert",
          .description = "Write the graph in another format",
          .job = std::make_shared<ConvertJob>(),
          .only_writes = true};
}

}  // namespace sixhop
