#pragma once

#include <optional>
#include <vector>

#include "sixhop/io/checkpoint/state_file.hpp"
#include "sixhop/io/load_options.hpp"

namespace sixhop {

/// The files of DIR/checkpoint: the newest two states, and perhaps the parsed graph. Each appears
/// whole, by a rename. The caller must hold the lock on DIR. All calls are collective.
class CheckpointFolder {
 public:
  /// Refuses `inputs` that it might remove.
  CheckpointFolder(Runtime& runtime, Path path, const std::vector<Path>& inputs);

  [[nodiscard]] const Path& path() const { return path_; }

  /// The newest state that is whole. Says so if it passes over one that is damaged.
  [[nodiscard]] std::optional<SavedState> newest_state();
  void add_state(const Json& identity);
  /// And the growing files, which belong to them.
  void remove_states();
  /// Where a job may write a result as it runs.
  [[nodiscard]] Path growing_file(const std::string& name) const;

  /// The kept graph, if it is whole and came from `origin`. `options` are those that loaded it.
  [[nodiscard]] std::optional<Graph> load_graph(const std::string& origin,
                                                LoadOptions options) const;
  void keep_graph(const Graph& graph, const std::string& origin) const;

  /// Removes all that sixhop put there, and the folder if nothing else is in it.
  void remove_all();

 private:
  [[nodiscard]] Path state_path(Count number) const;
  void write_whole(const Path& target, absl::FunctionRef<void(const Path&)> write) const;

  Runtime* runtime_;
  Path path_;
  std::vector<Count> states_;  ///< ascending
  std::optional<Count> whole_state_;
};

}  // namespace sixhop
