#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {

/// What the user says of the layout of edge tables.
struct EdgeTableOptions {
  std::vector<std::string> columns;   ///< none, or the two ends by name or number
  std::optional<std::string> weight;  ///< a name, a number, or "weight" for the file's own
  bool keep_own_weights = false;      ///< read the file's own weights, if it has any
  bool direction_given = false;
  std::optional<bool> header;
  std::optional<char> delimiter;
};

/// Where things are in one edge table.
struct EdgeLayout {
  TextFile file;
  char delimiter = blanks;
  std::vector<std::string> names;
  std::array<std::size_t, 2> ends{0, 1};
  /// Rows with other numbers of cells are refused, since they would be misread. Zero allows any.
  std::size_t width = 0;
  std::optional<std::size_t> weight;      ///< the column to read
  std::optional<std::size_t> own_weight;  ///< the column that seems to hold weights
  bool decimal_comma = false;
  std::optional<std::size_t> type;  ///< Gephi's column of "Directed" and "Undirected"
  Direction direction = Direction::unstated;
  bool has_rows = false;
};

/// Collective: works out the layout from the first lines, or says why it cannot.
[[nodiscard]] EdgeLayout find_edge_layout(const Comm& comm, const Path& path,
                                          const EdgeTableOptions& options);

/// What a cell of Gephi's Type column says.
[[nodiscard]] Direction direction_of_type(std::string_view cell);

/// The first line of the edge lists that sixhop writes, before "directed" or "undirected".
inline constexpr std::string_view edge_list_mark = "# sixhop edge list: ";

}  // namespace sixhop
