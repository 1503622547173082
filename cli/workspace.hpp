#pragma once

#include <optional>

#include "sixhop/cli/command_line.hpp"
#include "sixhop/cli/console.hpp"
#include "sixhop/cli/graph_source.hpp"
#include "sixhop/io/checkpoint/checkpointer.hpp"
#include "sixhop/io/results/output_directory.hpp"

namespace sixhop {

/// All that a run does with `-o DIR`: its checkpoints, and its results. All calls are collective.
class Workspace {
 public:
  /// Refuses what can be refused before the graph is loaded.
  Workspace(Runtime& runtime, const CommandLine& command, const JobPlan& plan,
            const std::vector<Path>& inputs);

  [[nodiscard]] const CheckpointFolder& checkpoints() const { return folder_; }

  /// Starts taking checkpoints, and arranges to resume from the newest.
  void begin(const Graph& graph, const GraphSource& source, Console& console,
             const Stopwatch& job_clock);
  void stage(const Report& report, const JobPlan& plan);
  /// Puts the results of one of the plan's parts in their folder.
  void write_part(const std::string& name, const Report& report, Json summary);
  /// Completes `summary`, moves the results in, and removes the checkpoints.
  void commit(Json& summary, const Report& report, const JobPlan& plan);

 private:
  void require_same_job();
  /// Clears what an earlier run left in the parts' folders, and the summary that spoke for it.
  void clear_parts();
  void stage_in(OutputDirectory& directory, const Report& report) const;
  [[nodiscard]] std::string file_of(const std::string& table) const;

  Runtime* runtime_;
  const Settings* settings_;
  bool takes_graph_;
  std::vector<Path> inputs_;
  std::vector<std::string> parts_;
  OutputDirectory directory_;
  CheckpointFolder folder_;
  Json answer_identity_;
  Json report_identity_;
  std::optional<SavedState> saved_;
  bool resumed_ = false;
  std::optional<Checkpointer> checkpointer_;
};

}  // namespace sixhop
