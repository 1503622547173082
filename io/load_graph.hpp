#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/engine/build_graph.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// How to read a graph. The defaults suit a file that explains itself.
struct LoadOptions {
  /// Overrides what the files say.
  Direction direction = Direction::unstated;
  std::optional<Path> nodes;
  std::vector<std::string> columns;
  /// A column, "weight" for the format's own, or "count" for the number of repeats.
  std::optional<std::string> weight;
  /// How the weights of repeated edges merge.
  WeightRule merge = WeightRule::total;
  /// Keeps whatever any job could ask for: own weights under each rule, and the repeats.
  bool keep_everything = false;
  /// Keeps the file's own weights, if it has any, without being asked by `weight`.
  bool keep_own_weights = false;
  bool allow_negative_weights = false;
  /// Says so if the file has weights that are not used.
  bool mention_weights = true;
  std::optional<bool> header;
  std::optional<bool> nodes_header;
  std::optional<char> delimiter;
  std::size_t block_bytes = std::size_t{1} << 18;

  /// The rules to keep for a graph whose records have weights or not.
  [[nodiscard]] WeightRules rules(bool has_weights) const;
};

/// The files that `inputs` stand for: a directory means the part files in it, in order.
[[nodiscard]] std::vector<Path> expand_inputs(const std::vector<Path>& inputs);

/// Collective: reads edge tables, or one graph store.
[[nodiscard]] Graph load_graph(Runtime& runtime, const std::vector<Path>& inputs,
                               const LoadOptions& options = {});

}  // namespace sixhop
