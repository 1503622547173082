#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/engine/builder/edge_list.hpp"
#include "sixhop/engine/node_array.hpp"
#include "sixhop/io/text/lines.hpp"

namespace sixhop {

/// The first line of the node tables that sixhop writes beside an edge list.
inline constexpr std::string_view node_table_mark = "# sixhop node table";

/// A table with an id in its first column, read in parts by all ranks. All calls are collective.
class NodeTable {
 public:
  struct Rows {
    TextList cells;  ///< row after row, all of one width
    std::vector<Count> offsets;
  };

  /// `spaced_ids` says that ids may hold spaces, so that spaces alone do not make columns.
  NodeTable(const Runtime& runtime, const Source& file, std::optional<bool> header,
            bool spaced_ids);
  /// For rows that the reader of a graph has found in `source`. All ranks give the same `names`.
  NodeTable(Source source, std::vector<std::string> names, std::vector<Rows> parts)
      : source_(std::move(source)), names_(std::move(names)), parts_(std::move(parts)) {}

  /// From now on, a row for a node that the graph lacks is no error.
  void allow_strangers() { allows_strangers_ = true; }

  void add_nodes_to(const Comm& comm, EdgeList& edges);
  /// Gives a finished graph the nodes and the attributes of this table. A column replaces one of
  /// the same name.
  [[nodiscard]] Graph add_to(Graph graph);
  /// The same for a graph that has the nodes. One that has no row gets empty cells.
  void add_columns_to(Graph& graph);
  /// The second column as weights, or 1 for each row without one. A node with no row has 0.
  [[nodiscard]] NodeArray<double> weights(const Graph& graph);
  /// 1 for the nodes that have a row, else 0.
  [[nodiscard]] NodeArray<double> listed(const Graph& graph);

 private:
  struct Row {
    Node position;
    Count offset;
    const TextList* cells;
    std::size_t first_cell;

    [[nodiscard]] std::string_view cell(std::size_t column) const {
      return (*cells)[first_cell + column];
    }
  };

  /// Refuses an id that is not of this kind. It is more likely a total, a second header or `1.0`
  /// than a node.
  void require_ids_of(IdKind kind) const;
  /// Moves the rows to the owners of their nodes, and lists them by id and then by line.
  std::vector<Row> join(const Graph& graph);

  Source source_;
  std::vector<std::string> names_;
  bool is_ours_ = false;
  bool decimal_comma_ = false;
  bool allows_strangers_ = false;
  std::vector<Rows> parts_;
};

}  // namespace sixhop
