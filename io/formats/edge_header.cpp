#include "sixhop/io/formats/edge_header.hpp"

#include "sixhop/engine/node_ids.hpp"
#include "sixhop/io/formats/format.hpp"

namespace sixhop {
namespace {

using Line = TableHead::Line;

bool has_requested_name(const Line& line, const LoadOptions& options) {
  std::vector<std::string> requested = options.columns;
  requested.append_range(options.events.totals);
  if (options.weight_column()) requested.push_back(*options.weight);
  if (options.events.time) requested.push_back(*options.events.time);
  return std::ranges::any_of(requested, [&](const std::string& name) {
    return !plain_number(name) && std::ranges::count(line.cells, lower_case(name), lower_case) > 0;
  });
}

/// Whether the first line, which has no telling names, is a header all the same.
bool is_header(const TableHead& head, const LoadOptions& options) {
  const Line& first = head.lines[0];
  const std::span rest = std::span(head.lines).subspan(1);
  if (rest.empty()) return false;
  if (first.filled() >= 2 && first.cell(0).empty() && rest[0].cell(0) == "0") return true;
  const auto [source, target] = default_ends(head, options);
  const std::string_view left = first.cell(source);
  const std::string_view right = first.cell(target);
  if (looks_numeric(left) || looks_numeric(right) || left == right) return false;
  const auto any_end = [&](auto holds) {
    return std::ranges::any_of(rest, [&, ends = EndColumns{source, target}](const Line& line) {
      return holds(line.cell(ends[0])) || holds(line.cell(ends[1]));
    });
  };
  if (any_end([&](std::string_view id) { return id == left || id == right; })) return false;
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    const bool is_end = column == source || column == target;
    if (head.contrasts(0, column) && (!is_end || rest.size() > 2)) return true;
  }
  if (head.contrasts(0, source) && head.contrasts(0, target)) return true;
  if (names_nodes(left) && names_nodes(right)) return !any_end(names_nodes);
  // "protein1" and "protein2" are a header above other names, but not above "protein7".
  const std::string_view stem = left.substr(0, left.size() - 1);
  const std::string suffixes = lower_case(std::string{left.back(), right.back()});
  if (stem.size() < 3 || right.substr(0, right.size() - 1) != stem ||
      (suffixes != "12" && suffixes != "ab") ||
      any_end([&](std::string_view id) { return id.starts_with(stem); })) {
    return false;
  }
  throw line_error(head.file.source, first.offset,
                   fmt::format("cannot tell whether {} is a header or an edge; give --header or "
                               "--no-header",
                               in_quotes(first.text)));
}

/// Drops the first `count` lines, if no reading of them could make them edges.
void drop_title(const Runtime& runtime, TableHead& head, std::size_t count,
                const LoadOptions& options) {
  TableHead below = head;
  below.drop_lines(count);
  const std::size_t source = default_ends(below, options)[0];
  const bool above_numbers = std::ranges::all_of(
      below.lines, [&](const Line& line) { return looks_numeric(line.cell(source)); });
  const auto is_no_edge = [&](const Line& line) {
    const std::string_view first = line.cell(0);
    if (looks_numeric(first)) return false;
    const auto has_it = [&](const Line& other) {
      return std::ranges::count(other.cells, first) > 0;
    };
    return above_numbers || (first.contains(' ') && std::ranges::none_of(below.lines, has_it));
  };
  if (below.lines[0].filled() < 2 ||
      !std::ranges::all_of(std::span(head.lines).first(count), is_no_edge))
    return;
  runtime.note(fmt::format("{} in {} is taken for a title", in_quotes(head.lines[0].text),
                           head.file.source.name));
  head = below;
}

/// SNAP names the columns in its last comment.
void take_names_from_comment(TableHead& head) {
  if (!head.names.empty() || head.comments.empty() || !head.comments.back().starts_with('#'))
    return;
  TableHead comment = head;
  comment.lines = {{0, head.comments.back().substr(1), {}}};
  comment.split_at(head.delimiter);
  const std::vector<std::string>& cells = comment.lines[0].cells;
  const bool plausible = cells.size() >= 2 && (named_ends(cells) || names_nodes(cells[0]));
  if (plausible && cells.size() == head.width()) head.names = cells;
}

void take_header_or_title(const Runtime& runtime, TableHead& head, const LoadOptions& options) {
  constexpr std::size_t most_title_lines = 10;
  const bool is_ours = !head.comments.empty() && head.comments[0].starts_with(edge_list_mark);
  if (is_ours) head.split_at(head.comments.back().starts_with("# source,") ? ',' : '\t');
  if (head.lines.empty() || (is_ours && options.header != true)) return;
  // A title has one cell, or else it has words where the rows have numbers.
  const auto is_title = [&](const Line& line) {
    return line.filled() < 2 ||
           (head.delimiter == blanks && line.cells.size() != head.lines.back().cells.size() &&
            !looks_numeric(line.cells[0]));
  };
  std::size_t row = 0;
  while (row + 1 < std::min(head.lines.size(), most_title_lines) && is_title(head.lines[row]) &&
         !named_ends(head.lines[row].cells)) {
    ++row;
  }
  const Line& line = head.lines[row];
  if (options.header == false) {
    if (row > 0) drop_title(runtime, head, row, options);
  } else if (options.header || has_requested_name(line, options)) {
    head.take_header(row);
  } else if (const std::optional<EndColumns> ends = named_ends(line.cells)) {
    const bool recurs =
        std::ranges::any_of(std::span(head.lines).subspan(row + 1), [&](const Line& other) {
          return other.cells != line.cells &&
                 (std::ranges::count(other.cells, line.cells[(*ends)[0]]) > 0 ||
                  std::ranges::count(other.cells, line.cells[(*ends)[1]]) > 0);
        });
    if (recurs) {
      throw line_error(head.file.source, line.offset,
                       fmt::format("{} looks like a header, but its words are also nodes; give "
                                   "--header or --no-header",
                                   in_quotes(line.text)));
    }
    head.take_header(row);
  } else {
    TableHead below = head;
    below.drop_lines(row);
    if (line.filled() >= 2 && is_header(below, options)) {
      head.take_header(row);
    } else if (row > 0) {
      drop_title(runtime, head, row, options);
    }
  }
}

}  // namespace

void find_edge_header(const Runtime& runtime, TableHead& head, const LoadOptions& options) {
  take_header_or_title(runtime, head, options);
  take_names_from_comment(head);
}

std::optional<EndColumns> named_ends(const std::vector<std::string>& names) {
  const auto find = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name, lower_case) - names.begin());
  };
  constexpr std::array<std::array<std::string_view, 2>, 3> pairs{
      {{"source", "target"}, {"from", "to"}, {"src", "dst"}}};
  for (const auto& [source, target] : pairs) {
    if (find(source) < names.size() && find(target) < names.size()) {
      return EndColumns{find(source), find(target)};
    }
  }
  return std::nullopt;
}

EndColumns default_ends(const TableHead& head, const LoadOptions& options) {
  std::vector<std::size_t> columns;
  for (const std::string& name : options.columns) {
    if (const auto column = head.find_column(name)) columns.push_back(*column);
  }
  if (columns.size() == 2) return {columns[0], columns[1]};
  columns.clear();
  for (std::size_t column = 0; column < head.width(); ++column) {
    // pandas and R leave the name of their row numbers empty.
    const bool row_numbers = column == 0 && head.names.size() > 2 && head.names[0].empty();
    const bool used = (column < head.names.size() && !head.names[column].empty()) ||
                      std::ranges::any_of(
                          head.lines, [&](const Line& line) { return !line.cell(column).empty(); });
    const bool arrows = column > 0 && std::ranges::all_of(head.lines, [&](const Line& line) {
                          return line.cell(column) == "->" || line.cell(column) == "--" ||
                                 line.cell(column) == "=>";
                        });
    if (used && !row_numbers && !arrows) columns.push_back(column);
  }
  return columns.size() >= 2 ? EndColumns{columns[0], columns[1]} : EndColumns{0, 1};
}

}  // namespace sixhop
