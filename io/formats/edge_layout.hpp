#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sixhop/io/load_options.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {

/// What the comments at the top of an edge table say, as SNAP, KONECT and sixhop write them.
struct Declarations {
  explicit Declarations(const std::vector<std::string>& comments = {});

  Direction direction = Direction::unstated;
  bool is_konect = false;
  bool is_bipartite = false;
  bool is_unweighted = false;
  std::optional<Count> rows;
  /// KONECT's, whose ids count from 1: of all nodes, or of each side.
  std::optional<std::array<Count, 2>> nodes;
};

/// Where things are in one edge table.
struct EdgeLayout {
  struct Numbers {
    std::size_t column;
    bool decimal_comma;
  };

  TextFile file;
  char delimiter = blanks;
  std::vector<std::string> names;
  Declarations declared;
  std::array<std::size_t, 2> ends{0, 1};
  /// Rows with other numbers of cells are refused, since they would be misread. Zero allows any.
  std::size_t width = 0;
  std::optional<Numbers> weight;          ///< the column to read
  std::optional<std::size_t> own_weight;  ///< the column that seems to hold weights
  std::optional<std::size_t> type;        ///< Gephi's column of "Directed" and "Undirected"
  std::optional<std::size_t> time;        ///< only if times are needed
  std::vector<Numbers> totals;
  Direction direction = Direction::unstated;
  bool has_rows = false;
};

/// Collective: works out the layout from the first lines, or says why it cannot.
[[nodiscard]] EdgeLayout find_edge_layout(const Runtime& runtime, const Source& source,
                                          const LoadOptions& options);

/// What a cell of Gephi's Type column says.
[[nodiscard]] Direction direction_of_type(std::string_view cell);

}  // namespace sixhop
