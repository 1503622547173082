// A job describes its result once. Text, JSON, TSV, HDF5 and SVG are all drawn from that.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sixhop/engine/reduce.hpp"
#include "sixhop/io/json.hpp"
#include "sixhop/io/results/plot.hpp"

namespace sixhop {

/// Gives the cell in each of this rank's rows. Many threads call it at once.
struct Column {
  using Integers = std::function<std::uint64_t(std::size_t)>;
  using Reals = std::function<double(std::size_t)>;
  using Texts = std::function<std::string_view(std::size_t)>;

  /// The kind of column follows from what `cell(row)` returns.
  template <class Cell>
  Column(std::string title, Cell cell) : name(std::move(title)) {
    using Value = std::decay_t<std::invoke_result_t<Cell&, std::size_t>>;
    if constexpr (std::is_unsigned_v<Value>) {
      cells.emplace<Integers>(std::move(cell));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      cells.emplace<Reals>(std::move(cell));
    } else {
      static_assert(std::is_same_v<Value, std::string_view>, "a text cell must outlive the call");
      cells.emplace<Texts>(std::move(cell));
    }
  }

  std::string name;
  std::variant<Integers, Reals, Texts> cells;
};

/// The rows of all ranks, in rank order.
struct Table {
  std::string name;
  std::size_t rows = 0;  ///< on this rank
  std::vector<Column> columns;
};

struct Report {
  /// The same on all ranks. `KEY_ci95` is the interval of `KEY`; `KEY_reason` says why it is null.
  Json result = Json::object();
  std::vector<Table> tables;
  std::vector<Plot> plots;
  Status status = Status::done;
  /// The text of `JobPlan::page`, given the finished summary.
  std::function<std::string(const Json&)> page;
};

/// What `cell`, a function or a pointer to a member, gives for each item.
template <class List, class Cell>
auto map_list(const List& items, Cell cell) {
  std::vector<std::decay_t<std::invoke_result_t<Cell&, decltype(*items.begin())>>> cells(
      items.size());
  std::ranges::transform(items, cells.begin(), cell);
  return cells;
}

/// A column that owns its values.
template <class List>
Column list_column(std::string name, List values) {
  return {std::move(name), [list = std::make_shared<List>(std::move(values))](std::size_t row) {
            return (*list)[row];
          }};
}

/// A column for `node_table`, which shows `show(value)` for each node's value.
template <class T, class Show = std::identity>
Column node_column(const Graph& graph, std::string name, NodeArray<T> values, Show show = {}) {
  return {std::move(name), [&graph, show = std::move(show),
                            array = std::make_shared<NodeArray<T>>(std::move(values))](
                               std::size_t row) { return show((*array)[graph.node_at(row)]); }};
}

/// Collective: a column of the ids of the nodes with these global indices.
[[nodiscard]] Column id_list_column(const Graph& graph, std::string name,
                                    std::span<const std::uint32_t> indices);

/// Collective: a column for `node_table` of the ids of the nodes with these global indices.
[[nodiscard]] Column id_column(const Graph& graph, std::string name,
                               const NodeArray<std::uint32_t>& indices);

/// The attribute "label" or "name", if the graph has one.
[[nodiscard]] const Attribute* find_labels(const Graph& graph);
[[nodiscard]] Column attribute_column(const Attribute& attribute);

/// The table "nodes": the id of each node, in order.
[[nodiscard]] Table id_table(const Graph& graph);
/// The same with `columns` after the id, and last any labels.
[[nodiscard]] Table node_table(const Graph& graph, std::vector<Column> columns);

/// A table whose rows all ranks know.
[[nodiscard]] inline Table small_table(const Comm& comm, std::string name, std::size_t rows,
                                       std::vector<Column> columns) {
  return {std::move(name), comm.is_root() ? rows : 0, std::move(columns)};
}

/// A table of two columns: each value that occurs, and how often.
[[nodiscard]] Table histogram_table(const Comm& comm, std::string name, std::string value_name,
                                    std::string count_name, const Histogram& histogram);

[[nodiscard]] Series series_of(const Histogram& histogram);

/// For each value above zero, the share of those that are at least as large.
[[nodiscard]] Series tail_series(std::string name, const Histogram& histogram);

/// `values` against their positions, which count from `first`.
template <class T>
Series series_of(const std::vector<T>& values, double first = 0) {
  Series series{.x = std::vector<double>(values.size()), .y = {values.begin(), values.end()}};
  std::iota(series.x.begin(), series.x.end(), first);
  return series;
}

/// Collective: a row for each node with its id, its score under the name `key`, and any label.
[[nodiscard]] Json describe_scores(const Graph& graph, const std::vector<ScoredNode>& nodes,
                                   const std::string& key);

/// An id as JSON. It is always a string, so that no reader rounds it.
[[nodiscard]] Json id_of(const Graph& graph, Index index);

}  // namespace sixhop
