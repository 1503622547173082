#include "sixhop/io/text/length_table.hpp"

#include "sixhop/io/source/archive.hpp"

#include "sixhop/io/text/table_head.hpp"

namespace sixhop {

Histogram read_chain_lengths(const Runtime& runtime, const Path& path) {
  TableHead head(runtime.comm, look_inside(Source(path))[0], std::nullopt);
  const auto numbers = std::ranges::find_if(head.lines, [](const TableHead::Line& line) {
    return std::ranges::any_of(line.cells, looks_numeric);
  });
  if (numbers != head.lines.begin())
    head.take_header(static_cast<std::size_t>(numbers - head.lines.begin()) - 1);
  const std::size_t length = head.find_column("length").value_or(0);
  std::optional<std::size_t> count = head.find_column("chains");
  if (!count) count = head.find_column("count");
  if (!count && !head.lines.empty() && head.lines[0].filled() > 1) count = length == 0 ? 1 : 0;

  PerThread<std::vector<std::array<Count, 2>>> rows;
  scan_rows(runtime, head, [&](Fields& cells, Count /*offset*/) {
    if (!count && cells.size() > 1) throw BadLine("this row has a count, but the first has none");
    cells.resize(std::max(length, count.value_or(0)) + 1);
    const Count steps = parse_whole(cells[length], "a length from 1");
    if (steps == 0) throw BadLine("expected a length from 1, not '0'");
    rows.mine().push_back({steps, count ? parse_whole(cells[*count], "a count from 0") : 1});
  });
  Histogram lengths;
  for (const auto& [steps, chains] : runtime.comm.concatenate(rows.joined())) {
    if (chains > 0) lengths[steps] += chains;
  }
  if (lengths.empty()) throw bad_input("{}: there are no chains in it", path.string());
  return lengths;
}

}  // namespace sixhop
