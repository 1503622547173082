#include "sixhop/io/text/measurements.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "sixhop/engine/memory.hpp"
#include "sixhop/engine/parallel.hpp"
#include "sixhop/io/source/archive.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {
namespace {

bool is_word(std::string_view cell) { return !is_missing(cell) && !looks_numeric(cell); }

/// Takes any title and header out of `head`, and says whether the first column holds names.
bool find_names(TableHead& head, std::optional<bool> header) {
  const auto first = std::ranges::find_if(
      head.lines, [](const TableHead::Line& line) { return line.filled() > 1; });
  if (first == head.lines.end())
    throw bad_input("{}: expected a table with at least two columns", head.file.source.name);
  const auto row = static_cast<std::size_t>(first - head.lines.begin());
  // pandas numbers its columns and rows from 0, and leaves the corner empty.
  const bool is_header =
      std::ranges::any_of(std::span(first->cells).subspan(1), is_word) ||
      (first->cell(0).empty() && first->cell(1) == "0" && first->cell(2) == "1") ||
      head.contrasts(row, 0);
  header.value_or(is_header) ? head.take_header(row) : head.drop_lines(row);
  if (head.lines.empty()) throw bad_input("{}: it has no row of numbers", head.file.source.name);
  // R leaves the corner out.
  if (head.names.size() + 1 == head.lines[0].cells.size() && !head.lines[0].cells.back().empty())
    head.names.insert(head.names.begin(), "");
  if (!head.names.empty() && (head.names[0].empty() || names_nodes(head.names[0]) ||
                              lower_case(head.names[0]) == "sample"))
    return true;
  return std::ranges::none_of(
      head.lines, [](const TableHead::Line& line) { return looks_numeric(line.cell(0)); });
}

struct NumberRows {
  std::vector<Count> offsets;
  TextList names;
  std::vector<double> values;
};

/// Collective: all rows, in no order.
NumberRows read_number_rows(const Runtime& runtime, const TableHead& head, Range columns) {
  bool decimal_comma = false;
  for (std::size_t at = columns.begin; at < columns.end && !decimal_comma; ++at)
    decimal_comma = head.uses_decimal_comma(at);
  PerThread<NumberRows> parts;
  scan_rows(runtime, head, [&](Fields& cells, Count offset) {
    if (cells.size() > columns.end || (cells.size() < columns.end && head.delimiter == blanks))
      throw BadLine(fmt::format("the line has {} fields but the table has {} columns", cells.size(),
                                columns.end));
    cells.resize(columns.end);
    NumberRows& rows = parts.mine();
    rows.offsets.push_back(offset);
    rows.names.push_back(columns.begin > 0 ? cells[0] : "");
    for (const std::string_view cell : std::span(cells).subspan(columns.begin)) {
      const double value = is_missing(cell) ? std::nan("") : parse_real(cell, decimal_comma);
      if (std::abs(value) > 1e100)
        throw BadLine("expected a number of a moderate size, not " + in_quotes(cell));
      rows.values.push_back(value);
    }
  });
  NumberRows mine;
  parts.each([&](const NumberRows& part) {
    mine.offsets.insert(mine.offsets.end(), part.offsets.begin(), part.offsets.end());
    mine.values.insert(mine.values.end(), part.values.begin(), part.values.end());
    for (std::size_t at = 0; at < part.names.size(); ++at) mine.names.push_back(part.names[at]);
  });
  const Comm& comm = runtime.comm;
  require_memory(comm, "a copy of the table for each rank",
                 {.bytes = static_cast<double>(2 * sizeof(double) * comm.sum(mine.values.size()) *
                                               comm.size())});
  return {comm.concatenate(mine.offsets), mine.names.concatenated(comm),
          comm.concatenate(mine.values)};
}

}  // namespace

Measurements read_measurements(const Runtime& runtime, const Path& path, bool variables_in_rows,
                               std::optional<bool> header) {
  TableHead head(runtime.comm, look_inside(Source(path))[0], std::nullopt);
  Range columns{find_names(head, header) ? 1U : 0U, head.width()};
  // A delimiter at the end of each line makes no column.
  if (head.names.size() == columns.end && head.names.back().empty()) --columns.end;
  const NumberRows rows = read_number_rows(runtime, head, columns);
  std::vector<std::size_t> order(rows.offsets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t row) { return rows.offsets[row]; });

  const std::size_t variables = variables_in_rows ? order.size() : columns.size();
  Measurements table{{},
                     variables_in_rows ? columns.size() : order.size(),
                     std::vector<double>(rows.values.size())};
  parallel_tasks(variables, [&](std::size_t variable) {
    for (std::size_t sample = 0; sample < table.samples; ++sample) {
      table.values[variable * table.samples + sample] =
          variables_in_rows ? rows.values[order[variable] * columns.size() + sample]
                            : rows.values[order[sample] * columns.size() + variable];
    }
  });
  head.names.resize(columns.end);
  std::set<std::string> taken;
  for (std::size_t at = 0; at < variables; ++at) {
    std::string name(variables_in_rows ? rows.names[order[at]] : head.names[columns.begin + at]);
    if (name.empty()) name = std::to_string(at + 1);
    if (!taken.insert(name).second)
      throw bad_input("{}: two variables are called {}", head.file.source.name, in_quotes(name));
    table.variables.push_back(name);
  }
  return table;
}

}  // namespace sixhop
