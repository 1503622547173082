#include "sixhop/io/text/count_table.hpp"

#include "sixhop/io/source/archive.hpp"

#include "sixhop/io/text/table_head.hpp"

namespace sixhop {

Histogram read_counts(const Runtime& runtime, const Path& path, const CountColumns& names) {
  TableHead head(runtime.comm, look_inside(Source(path))[0], std::nullopt);
  const auto numbers = std::ranges::find_if(head.lines, [](const TableHead::Line& line) {
    return std::ranges::any_of(line.cells, looks_numeric);
  });
  if (numbers != head.lines.begin())
    head.take_header(static_cast<std::size_t>(numbers - head.lines.begin()) - 1);
  const std::size_t column = head.find_column(names.value).value_or(0);
  std::optional<std::size_t> count = head.find_column(names.count);
  if (!count) count = head.find_column("count");
  if (!count && !head.lines.empty() && head.lines[0].filled() > 1) count = column == 0 ? 1 : 0;

  const std::string what = fmt::format("a {} from {}", names.value, names.least);
  PerThread<std::vector<std::array<Count, 2>>> rows;
  scan_rows(runtime, head, [&](Fields& cells, Count /*offset*/) {
    if (!count && cells.size() > 1) throw BadLine("this row has a count, but the first has none");
    cells.resize(std::max(column, count.value_or(0)) + 1);
    const Count number = parse_whole(cells[column], what);
    if (number < names.least) throw BadLine(fmt::format("expected {}, not '{}'", what, number));
    rows.mine().push_back({number, count ? parse_whole(cells[*count], "a count from 0") : 1});
  });
  Histogram counts;
  for (const auto& [number, times] : runtime.comm.concatenate(rows.joined())) {
    if (times > 0) counts[number] += times;
  }
  if (counts.empty()) throw bad_input("{}: there is no {} in it", path.string(), names.value);
  return counts;
}

}  // namespace sixhop
