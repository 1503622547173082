// The first lines of a table, from which its layout is worked out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/heading.hpp"

namespace sixhop {

struct TableHead {
  struct Line {
    Count offset = 0;
    std::string text;
    std::vector<std::string> cells;  ///< empty if the line cannot be split
    Count end = 0;

    [[nodiscard]] std::string_view cell(std::size_t column) const {
      return column < cells.size() ? cells[column] : std::string_view();
    }
    [[nodiscard]] std::size_t filled() const;
  };

  /// Collective. Lines are split at `delimiter` if it is given, else at the one that fits them.
  TableHead(const Comm& comm, const Source& source, std::optional<char> delimiter_given,
            std::size_t longest_line = max_row_bytes);

  void split_at(char mark);
  /// Drops the first `count` lines, from the scan too.
  void drop_lines(std::size_t count);
  /// Takes the line at `row` as the header, and drops those above it.
  void take_header(std::size_t row);
  /// Whether some column has numbers in all lines after `row`, and text in that one.
  [[nodiscard]] bool contrasts(std::size_t row, std::size_t column) const;
  [[nodiscard]] bool uses_decimal_comma(std::size_t column) const;
  /// The column with this name in any letter case, or with this number from 1.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
  /// The same, or an error that says which `option` named it.
  [[nodiscard]] std::size_t require_column(std::string_view name, std::string_view option) const;
  /// How many cells a row has.
  [[nodiscard]] std::size_t width() const;

  TextFile file;
  std::string start;  ///< the first bytes
  char delimiter = blanks;
  std::vector<std::string> comments;  ///< those before the first line of cells
  std::vector<std::string> names;     ///< of the columns; empty without a header
  std::vector<Line> lines;
  bool is_whole = false;  ///< whether the file has no other lines

 private:
  TableHead(Heading heading, std::optional<char> delimiter_given);
};

/// Collective: calls `take(cells, offset of the line)` for each row, on some thread of some rank,
/// without the empty cells at its end. It may throw `BadLine`. A repeated header is skipped.
void scan_rows(const Runtime& runtime, const TableHead& head,
               absl::FunctionRef<void(Fields&, Count)> take);

/// Whether `cell` is made of words that people call a column of nodes, such as "Source ID".
[[nodiscard]] bool names_nodes(std::string_view cell);

}  // namespace sixhop
