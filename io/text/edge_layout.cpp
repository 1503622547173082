#include "sixhop/io/text/edge_layout.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace sixhop {
namespace {

using Line = TableHead::Line;
using Ends = std::array<std::size_t, 2>;

std::string lower(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

void refuse_other_formats(const TableHead& head) {
  const std::string comment = head.comments.empty() ? "" : lower(head.comments[0]);
  const std::string first = head.lines.empty() ? "" : lower(head.lines[0].text);
  const Path name = head.file.path.extension() == ".gz" ? head.file.path.stem() : head.file.path;
  const std::string extension = lower(name.extension().string());
  const bool dimacs = std::ranges::any_of(head.lines, [](const Line& line) {
    return line.cells.size() == 4 && line.cells[0] == "p" && !looks_numeric(line.cells[1]) &&
           looks_numeric(line.cells[2]) && looks_numeric(line.cells[3]);
  });
  const std::array<std::pair<bool, std::string_view>, 7> formats{{
      {comment.find("%matrixmarket") != std::string::npos, "Matrix Market"},
      {comment.starts_with("% bip"), "bipartite KONECT"},
      {first.starts_with("*vertices") || first.starts_with("*network"), "Pajek"},
      {first.starts_with("<?xml") || first.starts_with("<graphml"), "XML"},
      {extension == ".gml" || first.starts_with("graph ["), "GML"},
      {extension == ".graph" || extension == ".metis", "METIS or WebGraph"},
      {dimacs, "DIMACS"},
  }};
  for (const auto& [matches, format] : formats) {
    if (!matches) continue;
    throw bad_input(
        "{}: this looks like a {} file, which sixhop does not read; export an edge list",
        head.file.path.string(), format);
  }
}

Direction direction_in_comments(const std::vector<std::string>& comments) {
  for (const std::string& comment : comments) {
    const std::string text = lower(comment);
    if (text.starts_with(edge_list_mark)) {
      return direction_of_type(std::string_view(text).substr(edge_list_mark.size()));
    }
    if (text.starts_with("% asym ") || text == "% asym") return Direction::directed;
    if (text.starts_with("% sym ") || text == "% sym") return Direction::undirected;
    if (text.starts_with("# undirected graph")) return Direction::undirected;
    if (text.starts_with("# directed graph")) return Direction::directed_unless_symmetric;
  }
  return Direction::unstated;
}

std::optional<Ends> named_ends(const std::vector<std::string>& cells) {
  const auto find = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(cells, name, lower) - cells.begin());
  };
  constexpr std::array<std::array<std::string_view, 2>, 3> pairs{
      {{"source", "target"}, {"from", "to"}, {"src", "dst"}}};
  for (const auto& [source, target] : pairs) {
    if (find(source) < cells.size() && find(target) < cells.size()) {
      return Ends{find(source), find(target)};
    }
  }
  return std::nullopt;
}

bool has_requested_name(const Line& line, const EdgeTableOptions& options) {
  std::vector<std::string> requested = options.columns;
  if (options.weight) requested.push_back(*options.weight);
  return std::ranges::any_of(requested, [&](const std::string& name) {
    return !plain_number(name) && std::ranges::count(line.cells, lower(name), lower) > 0;
  });
}

/// The first two columns that hold anything, unless they were given by number.
Ends default_ends(const TableHead& head, const EdgeTableOptions& options) {
  std::vector<std::size_t> columns;
  for (const std::string& name : options.columns) {
    if (const auto column = head.find_column(name)) columns.push_back(*column);
  }
  if (columns.size() == 2) return {columns[0], columns[1]};
  columns.clear();
  for (std::size_t column = 0; column < head.width(); ++column) {
    // pandas and R leave the name of their row numbers empty.
    const bool row_numbers = column == 0 && head.names.size() > 2 && head.names[0].empty();
    const bool used = std::ranges::any_of(
        head.lines, [&](const Line& line) { return !line.cell(column).empty(); });
    if (used && !row_numbers) columns.push_back(column);
  }
  return columns.size() >= 2 ? Ends{columns[0], columns[1]} : Ends{0, 1};
}

/// Whether the first line, which has no telling names, is a header all the same.
bool is_header(const TableHead& head, const EdgeTableOptions& options) {
  const Line& first = head.lines[0];
  const std::span rest = std::span(head.lines).subspan(1);
  if (rest.empty()) return false;
  if (first.filled() >= 2 && first.cell(0).empty() && rest[0].cell(0) == "0") return true;
  const auto [source, target] = default_ends(head, options);
  const std::string_view left = first.cell(source);
  const std::string_view right = first.cell(target);
  if (looks_numeric(left) || looks_numeric(right) || left == right) return false;
  const auto any_end = [&](auto holds) {
    return std::ranges::any_of(rest, [&, ends = Ends{source, target}](const Line& line) {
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
  const std::string suffixes = lower(std::string{left.back(), right.back()});
  if (stem.size() < 3 || right.substr(0, right.size() - 1) != stem ||
      (suffixes != "12" && suffixes != "ab") ||
      any_end([&](std::string_view id) { return id.starts_with(stem); })) {
    return false;
  }
  throw line_error(head.file.path, first.offset,
                   fmt::format("cannot tell whether {} is a header or an edge; give --header or "
                               "--no-header",
                               in_quotes(first.text)));
}

void find_header(TableHead& head, const EdgeTableOptions& options) {
  constexpr std::size_t most_title_lines = 10;
  const bool is_ours = !head.comments.empty() && head.comments[0].starts_with(edge_list_mark);
  if (is_ours) head.split_at(head.comments.back().starts_with("# source,") ? ',' : '\t');
  if (head.lines.empty() || !options.header.value_or(!is_ours)) return;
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
  if (options.header || has_requested_name(line, options)) {
    head.take_header(row);
  } else if (const std::optional<Ends> ends = named_ends(line.cells)) {
    const bool recurs =
        std::ranges::any_of(std::span(head.lines).subspan(row + 1), [&](const Line& other) {
          return other.cells != line.cells &&
                 (std::ranges::count(other.cells, line.cells[(*ends)[0]]) > 0 ||
                  std::ranges::count(other.cells, line.cells[(*ends)[1]]) > 0);
        });
    if (recurs) {
      throw line_error(head.file.path, line.offset,
                       fmt::format("{} looks like a header, but its words are also nodes; give "
                                   "--header or --no-header",
                                   in_quotes(line.text)));
    }
    head.take_header(row);
  } else {
    TableHead below = head;
    below.lines.erase(below.lines.begin(), below.lines.begin() + static_cast<std::ptrdiff_t>(row));
    if (line.filled() >= 2 && is_header(below, options)) head.take_header(row);
  }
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

std::size_t require_column(const TableHead& head, std::string_view name, std::string_view option) {
  const std::optional<std::size_t> column = head.find_column(name);
  if (column) return *column;
  if (head.names.empty()) {
    throw bad_input("{}: {} names column {}, but the file has no header; give its number, from 1",
                    head.file.path.string(), option, in_quotes(name));
  }
  throw bad_input("{}: no column {} for {}; the columns are {}", head.file.path.string(),
                  in_quotes(name), option,
                  printable(fmt::format("{}", fmt::join(head.names, ", "))));
}

std::optional<std::size_t> find_own_weight(const TableHead& head, const Ends& ends) {
  if (!head.names.empty()) return head.find_column("weight");
  const std::size_t column = std::max(ends[0], ends[1]) + 1;
  const bool numeric = std::ranges::all_of(
      head.lines, [&](const Line& line) { return looks_numeric(line.cell(column)); });
  const bool unweighted = !head.comments.empty() && head.comments[0].ends_with("sym unweighted");
  return numeric && !unweighted && ends[0] + ends[1] == 1 ? std::optional(column) : std::nullopt;
}

}  // namespace

Direction direction_of_type(std::string_view cell) {
  const std::string word = lower(cell);
  if (word == "directed") return Direction::directed;
  return word == "undirected" ? Direction::undirected : Direction::unstated;
}

EdgeLayout find_edge_layout(const Comm& comm, const Path& path, const EdgeTableOptions& options) {
  TableHead head(comm, path, options.delimiter);
  refuse_other_formats(head);
  find_header(head, options);
  take_names_from_comment(head);

  EdgeLayout layout;
  layout.file = head.file;
  layout.delimiter = head.delimiter;
  layout.names = head.names;
  layout.direction = direction_in_comments(head.comments);
  layout.has_rows = !head.lines.empty();
  if (!layout.has_rows) return layout;

  if (options.columns.empty()) {
    layout.ends = named_ends(head.names).value_or(default_ends(head, options));
    layout.width = head.width();
    // networkx ends each line with a dictionary, which has spaces.
    if (head.lines[0].cell(2).starts_with('{')) layout.width = 0;
  } else {
    layout.ends = {require_column(head, options.columns[0], "--columns"),
                   require_column(head, options.columns[1], "--columns")};
  }
  layout.own_weight = find_own_weight(head, layout.ends);
  if (options.weight == "weight" && head.names.empty()) {
    layout.weight = std::max(layout.ends[0], layout.ends[1]) + 1;
  } else if (options.weight) {
    layout.weight = require_column(head, *options.weight, "--weight");
  } else if (options.keep_own_weights) {
    layout.weight = layout.own_weight;
  }
  if (layout.weight) layout.decimal_comma = head.uses_decimal_comma(*layout.weight);

  const std::optional<std::size_t> type = head.find_column("type");
  if (type && !options.direction_given &&
      direction_of_type(head.lines[0].cell(*type)) != Direction::unstated) {
    layout.type = type;
    layout.direction = direction_of_type(head.lines[0].cell(*type));
  }
  return layout;
}

}  // namespace sixhop
