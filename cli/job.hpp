#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sixhop/cli/options.hpp"
#include "sixhop/io/load_options.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

/// What a job takes and gives, which is settled before the graph is loaded.
struct JobPlan {
  /// Whether the answer depends on direction, so that a graph which does not tell is refused.
  bool needs_direction = true;
  /// Whether `--weight` means anything to the job.
  bool takes_weights = true;
  /// Whether the answer depends on `--seed`.
  bool is_random = false;
  std::vector<std::string> tables;
  std::vector<std::string> plots;
  /// Results that the job writes by itself as it runs, each at its `JobContext::growing_file`.
  std::vector<std::string> files;
  /// A file that `Report::page` gives.
  std::optional<std::string> page;
  /// Folders for the results of other jobs that this one may run.
  std::vector<std::string> parts;
  /// The user's options, which the job may adjust.
  LoadOptions load;
};

/// What the command line says to every job.
struct JobContext {
  const Comm& comm;
  std::uint64_t seed = 1;
  bool overwrite = false;
  /// Whether tables will be written. If not, a job may leave them out.
  bool wants_tables = false;
  /// Every file that the run reads.
  std::vector<Path> inputs;
  /// With an output directory: where to write one of `JobPlan::files`. It lasts as checkpoints do.
  std::function<Path(const std::string&)> growing_file;
  /// With an output directory, and collective: fills one of `JobPlan::parts` at once.
  std::function<void(const std::string& name, const Report&, const Json& options, double compute_s)>
      write_part;
};

/// A command such as `sixhop pagerank`. It gets loading, checkpoints and output from its runner.
class Job {
 public:
  virtual ~Job() = default;

  virtual void declare(Options& /*options*/) {}
  /// Collective. It should refuse what it can, since loading may take long.
  virtual void plan(const JobContext& /*context*/, JobPlan& /*plan*/) {}
  /// Collective.
  [[nodiscard]] virtual Report run(const Graph& graph, const JobContext& context) = 0;
};

struct JobKind {
  std::string name;
  std::string description;
  std::shared_ptr<Job> job;
  /// Whether the job's time counts as writing and not as computing.
  bool only_writes = false;
  /// If not, the job is run on a graph of one node, which gives it the ranks.
  bool takes_graph = true;
};

/// Collective: the index of the node that an option names, or an error that says there is none.
[[nodiscard]] Index require_node(const Graph& graph, std::string_view option, std::string_view id);

}  // namespace sixhop
