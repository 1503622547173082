#pragma once

#include <string>
#include <vector>

#include "sixhop/cli/settings.hpp"
#include "sixhop/io/checkpoint/checkpoint_folder.hpp"
#include "sixhop/io/formats/inputs.hpp"

namespace sixhop {

/// Where the graph of a run comes from. All calls that communicate are collective.
class GraphSource {
 public:
  GraphSource(Runtime& runtime, const Settings& settings);

  /// Empty for a generated graph.
  [[nodiscard]] std::vector<Path> files() const {
    return inputs_ ? inputs_->files() : std::vector<Path>();
  }

  /// Takes the graph that an earlier run kept in `folder`, if the inputs have not changed since.
  [[nodiscard]] Graph load(const LoadOptions& options, bool needs_direction,
                           const CheckpointFolder* folder);
  /// Whether a resumed job would gain if the graph were kept.
  [[nodiscard]] bool worth_keeping() const;
  [[nodiscard]] double load_s() const { return load_s_; }
  /// The inputs as they were when they were read, and how they were read.
  [[nodiscard]] const std::string& origin() const { return origin_; }

  /// Why the graph has the direction that it has.
  [[nodiscard]] std::string direction_reason(const Graph& graph) const;

 private:
  [[nodiscard]] std::string describe_origin(const LoadOptions& options) const;

  Runtime* runtime_;
  const Settings* settings_;
  std::optional<Inputs> inputs_;
  std::string origin_;
  bool parsed_ = false;
  double load_s_ = 0;
};

}  // namespace sixhop
