#include "sixhop/io/text/length_table.hpp"

#include <cmath>

#include "sixhop/io/text/table_head.hpp"

namespace sixhop {
namespace {

Count whole_number(std::string_view cell, double least, std::string_view what) {
  const double value = parse_real(cell, false);
  if (value >= least && value < 0x1p53 && value == std::floor(value))
    return static_cast<Count>(value);
  throw BadLine(fmt::format("expected {} from {}, not {}", what, least, in_quotes(cell)));
}

}  // namespace

Histogram read_chain_lengths(const Runtime& runtime, const Path& path) {
  TableHead head(runtime.comm, path, std::nullopt);
  const auto numbers = std::ranges::find_if(
      head.lines, [](const TableHead::Line& line) { return looks_numeric(line.cell(0)); });
  if (numbers != head.lines.begin())
    head.take_header(static_cast<std::size_t>(numbers - head.lines.begin()) - 1);
  const bool has_counts = !head.lines.empty() && head.lines[0].filled() > 1;
  const bool counts_first = has_counts && head.find_column("length") == 1U;

  PerThread<std::vector<std::array<Count, 2>>> rows;
  scan_rows(runtime, head, [&](const Fields& cells, Count /*offset*/) {
    if (cells.size() != (has_counts ? 2 : 1))
      throw BadLine("expected a length, and in all rows or none a count");
    rows.mine().push_back(
        {whole_number(cells[counts_first ? 1 : 0], 1, "a length"),
         has_counts ? whole_number(cells[counts_first ? 0 : 1], 0, "a count") : 1});
  });
  Histogram lengths;
  for (const auto& [length, chains] : runtime.comm.concatenate(rows.joined())) {
    if (chains > 0) lengths[length] += chains;
  }
  if (lengths.empty()) throw bad_input("{}: there are no chains in it", path.string());
  return lengths;
}

}  // namespace sixhop
