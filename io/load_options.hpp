#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// How a table of events, such as calls, becomes a graph.
struct EventOptions {
  std::optional<std::string> time;  ///< the column, if its name does not tell
  /// "s" or "ms" since 1970, or a pattern such as "%d/%m/%Y".
  std::optional<std::string> time_format;
  std::optional<std::string> since;
  std::optional<std::string> until;  ///< the first time that is left out
  std::optional<double> half_life_s;
  /// Columns to add up for each node. "events" asks only for their number.
  std::vector<std::string> totals;

  [[nodiscard]] bool need_times() const { return since || until || half_life_s; }
  [[nodiscard]] bool any() const { return need_times() || time || !totals.empty(); }
};

/// How to read a graph. The defaults suit a file that explains itself.
struct LoadOptions {
  /// These override what the files say.
  Direction direction = Direction::unstated;
  std::optional<std::string> format;
  std::optional<std::string> member;
  std::optional<bool> header;
  std::optional<char> delimiter;
  std::vector<std::string> columns;

  std::optional<Path> nodes;
  std::optional<bool> nodes_header;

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

  EventOptions events;
  /// The two ends of a record are different nodes, even under one id.
  bool bipartite = false;
  /// Joins the first ends of records that share their second.
  bool project = false;

  std::size_t block_bytes = std::size_t{1} << 18;

  /// The column of weights that the user has named.
  [[nodiscard]] std::optional<std::string> weight_column() const {
    return weight == "count" || project ? std::nullopt : weight;
  }
  /// Whether to read the file's own weights if it has any.
  [[nodiscard]] bool wants_own_weights() const {
    return !project && (weight ? weight != "count" : keep_own_weights || keep_everything);
  }

  /// The rules to keep for a graph whose records have weights or not.
  [[nodiscard]] WeightRules rules(bool has_weights) const {
    if (keep_everything) return {{{has_weights, has_weights, true}}};
    // Under decay, a repeat counts for less than 1.
    if (weight == "count")
      return WeightRules::only(events.half_life_s ? WeightRule::total : WeightRule::count);
    return has_weights && (weight || keep_own_weights) ? WeightRules::only(merge) : WeightRules{};
  }
};

}  // namespace sixhop
