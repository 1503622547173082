#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Counts the events of each node, and adds up some of their columns. Sums are in fixed point, to
/// 2^-60, so that they do not depend on which thread met which event.
class NodeTotals {
 public:
  explicit NodeTotals(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  /// Any thread may add. `values` has one for each column, NaN where the cell is missing.
  void add(std::string_view id, std::span<const double> values);
  /// Collective: sets the attributes `events`, `COLUMN_total` and `COLUMN_mean`.
  void describe(Graph& graph);

 private:
  struct Total {
    __int128_t sum = 0;
    Count values = 0;

    Total& operator+=(const Total& other);
  };

  /// Each id has a row of totals: the count of its events, and then one for each column.
  struct Ledger {
    absl::flat_hash_map<std::string, std::size_t> rows;
    std::vector<Total> totals;
  };

  [[nodiscard]] std::size_t width() const { return columns_.size() + 1; }
  [[nodiscard]] std::vector<Total> by_position(const Graph& graph);

  std::vector<std::string> columns_;
  PerThread<Ledger> ledgers_;
};

}  // namespace sixhop
