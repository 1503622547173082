#include "sixhop/io/text/measurements.hpp"

#include <absl/strings/ascii.h>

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

struct Layout {
  std::size_t width = 0;
  std::optional<std::size_t> names;  ///< the column that names the rows
  std::vector<std::size_t> numbers;
};

/// Columns of words, such as a species or a description, are no measurements.
Layout find_layout(TableHead& head, std::optional<bool> header) {
  Layout layout;
  if (find_names(head, header)) layout.names = 0;
  layout.width = head.width();
  // A delimiter at the end of each line makes no column.
  if (head.names.size() == layout.width && head.names.back().empty()) --layout.width;
  for (std::size_t at = layout.names ? 1 : 0; at < layout.width; ++at) {
    const auto words = std::ranges::count_if(head.lines, [&](const TableHead::Line& line) {
      return is_word(line.cell(at)) &&
             absl::ascii_isalpha(static_cast<unsigned char>(line.cell(at)[0]));
    });
    const auto holds_number = [&](const auto& line) { return looks_numeric(line.cell(at)); };
    if (words == 0 || std::ranges::any_of(head.lines, holds_number)) {
      layout.numbers.push_back(at);
    } else if (!layout.names) {
      layout.names = at;
    }
  }
  return layout;
}

/// Taken for a sample, a spreadsheet's totals would make all variables look correlated.
bool names_totals(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower == "total" || lower == "totals" || lower == "grand total" || lower == "sum";
}

struct NumberRows {
  std::vector<Count> offsets;
  TextList names;
  std::vector<double> values;
};

/// Collective: all rows, in no order.
NumberRows read_number_rows(const Runtime& runtime, const TableHead& head, const Layout& layout,
                            bool are_samples) {
  const bool decimal_comma = std::ranges::any_of(
      layout.numbers, [&](std::size_t at) { return head.uses_decimal_comma(at); });
  PerThread<NumberRows> parts;
  scan_rows(runtime, head, [&](Fields& cells, Count offset) {
    if (cells.size() > layout.width || (cells.size() < layout.width && head.delimiter == blanks))
      throw BadLine(fmt::format("the line has {} fields but the table has {} columns", cells.size(),
                                layout.width));
    cells.resize(layout.width);
    const std::string_view name = layout.names ? cells[*layout.names] : "";
    if (are_samples && names_totals(name)) throw BadLine("a row of totals is no sample; delete it");
    NumberRows& rows = parts.mine();
    rows.offsets.push_back(offset);
    rows.names.push_back(name);
    for (const std::size_t at : layout.numbers) {
      const std::string_view cell = cells[at];
      const double value = is_missing(cell) ? std::nan("") : parse_real(cell, decimal_comma);
      if (std::abs(value) > 1e100)
        throw BadLine("expected a number of a moderate size, not " + in_quotes(cell));
      rows.values.push_back(value);
    }
  });
  NumberRows mine;
  parts.each([&](const NumberRows& part) {
    mine.offsets.append_range(part.offsets);
    mine.values.append_range(part.values);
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
  const Layout layout = find_layout(head, header);
  const std::vector<std::size_t>& columns = layout.numbers;
  head.names.resize(layout.width);
  if (variables_in_rows && !columns.empty() && names_totals(head.names[columns.back()]))
    throw bad_input("{}: a column of totals is no sample; delete it", head.file.source.name);
  const NumberRows rows = read_number_rows(runtime, head, layout, !variables_in_rows);
  std::vector<std::size_t> order(rows.offsets.size());
  std::ranges::iota(order, 0);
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
  std::set<std::string> taken;
  for (std::size_t at = 0; at < variables; ++at) {
    std::string name(variables_in_rows ? rows.names[order[at]] : head.names[columns[at]]);
    if (name.empty()) name = std::to_string(at + 1);
    if (!taken.insert(name).second)
      throw bad_input("{}: two variables are called {}", head.file.source.name, in_quotes(name));
    table.variables.push_back(name);
  }
  return table;
}

}  // namespace sixhop
