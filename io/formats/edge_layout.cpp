#include "sixhop/io/formats/edge_layout.hpp"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "sixhop/io/formats/edge_header.hpp"
#include "sixhop/io/formats/format.hpp"

namespace sixhop {
namespace {

using Line = TableHead::Line;

constexpr std::array time_names{"timestamp", "datetime", "date", "time"};

Direction direction_in_comment(std::string_view text) {
  if (text.starts_with(edge_list_mark))
    return direction_of_type(text.substr(edge_list_mark.size()));
  if (text.starts_with("# undirected graph")) return Direction::undirected;
  if (text.starts_with("# directed graph")) return Direction::directed_unless_symmetric;
  return Direction::unstated;
}

void refuse_matrix(const TableHead& head) {
  constexpr std::size_t least_width = 4;
  const std::size_t width = head.width();
  std::size_t zeros = 0;
  for (const Line& line : head.lines) {
    if (line.cells.size() != head.lines[0].cells.size()) return;
    for (const std::string& cell : line.cells)
      zeros += !cell.empty() && cell.find_first_not_of("0.,e+") == std::string::npos ? 1U : 0U;
  }
  // Its rows may start with their names.
  const bool square = head.is_whole ? width - head.lines.size() <= 1 : width >= head.lines.size();
  if (width < least_width || !square || 3 * zeros < width * head.lines.size()) return;
  throw bad_input(
      "{}: this looks like an adjacency matrix; save a list of its edges, or if it is one, give "
      "--columns",
      head.file.source.name);
}

void refuse_unlikely_ends(const TableHead& head, const EdgeLayout& layout) {
  std::vector names{"duration", "weight"};
  names.insert(names.begin(), time_names.begin(), time_names.end());
  for (const char* const name : names) {
    const std::optional<std::size_t> column = head.find_column(name);
    if (column != layout.ends[0] && column != layout.ends[1]) continue;
    throw bad_input(
        "{}: the column {} can hardly hold an end of an edge; name the two ends with --columns",
        head.file.source.name, in_quotes(name));
  }
}

std::optional<std::size_t> find_time(const TableHead& head, const EdgeLayout& layout,
                                     const EventOptions& events) {
  if (events.time) return head.require_column(*events.time, "--time");
  if (!events.need_times()) return std::nullopt;
  for (const char* const name : time_names) {
    if (const std::optional<std::size_t> column = head.find_column(name)) return column;
  }
  if (layout.declared.is_konect) return 3;
  throw bad_input("{}: name the column of times with --time", head.file.source.name);
}

std::optional<std::size_t> find_own_weight(const TableHead& head, const EdgeLayout& layout) {
  if (!head.names.empty()) return head.find_column("weight");
  constexpr std::size_t column = 2;
  const bool numeric = std::ranges::all_of(
      head.lines, [&](const Line& line) { return looks_numeric(line.cell(column)); });
  const bool fits = !layout.declared.is_unweighted && layout.ends[0] + layout.ends[1] == 1;
  return numeric && fits && layout.time != column ? std::optional(column) : std::nullopt;
}

void find_numbers(const TableHead& head, const LoadOptions& options, EdgeLayout& layout) {
  const auto numbers_in = [&](std::size_t column) {
    return EdgeLayout::Numbers{column, head.uses_decimal_comma(column)};
  };
  layout.time = find_time(head, layout, options.events);
  layout.own_weight = find_own_weight(head, layout);
  if (!options.events.need_times()) layout.time.reset();
  const std::optional<std::string> weight = options.weight_column();
  if (weight == "weight" && head.names.empty()) {
    layout.weight = numbers_in(std::max(layout.ends[0], layout.ends[1]) + 1);
  } else if (weight) {
    layout.weight = numbers_in(head.require_column(*weight, "--weight"));
  } else if (options.wants_own_weights() && layout.own_weight) {
    layout.weight = numbers_in(*layout.own_weight);
  }
  for (const std::string& name : options.events.totals) {
    if (name != "events")
      layout.totals.push_back(numbers_in(head.require_column(name, "--totals")));
  }
}

}  // namespace

Declarations::Declarations(const std::vector<std::string>& comments) {
  for (const std::string& comment : comments) {
    const std::string text = lower_case(comment);
    std::vector<std::string> words =
        absl::StrSplit(text.substr(1), absl::ByAnyChar(" \t"), absl::SkipEmpty());
    words.resize(std::max<std::size_t>(words.size(), 4));
    const std::array counts{plain_number(words[0]), plain_number(words[1]), plain_number(words[2])};
    if (direction == Direction::unstated && text[0] == '%' &&
        (words[0] == "sym" || words[0] == "asym" || words[0] == "bip")) {
      is_konect = true;
      is_bipartite = words[0] == "bip";
      is_unweighted = words[1] == "unweighted";
      direction = words[0] == "asym" ? Direction::directed : Direction::undirected;
    } else if (is_konect && counts[0] && counts[1] && counts[2] && words[3].empty()) {
      rows = counts[0];
      nodes = {*counts[1], *counts[2]};
    } else if (words[0] == "nodes:" && words[2] == "edges:") {
      rows = plain_number(words[3]);
    } else if (direction == Direction::unstated) {
      direction = direction_in_comment(text);
    }
  }
}

Direction direction_of_type(std::string_view cell) {
  const std::string word = lower_case(cell);
  if (word == "directed") return Direction::directed;
  return word == "undirected" ? Direction::undirected : Direction::unstated;
}

EdgeLayout find_edge_layout(const Runtime& runtime, const Source& source,
                            const LoadOptions& options) {
  TableHead head(runtime.comm, source, options.delimiter);
  if (const GraphFormat& format =
          options.format ? format_named("edges") : guess_format(source, head.start);
      format.read != read_edge_tables)
    throw bad_input("{}: {} must be the only input", source.name, format.title);
  find_edge_header(runtime, head, options);

  EdgeLayout layout{head.file, head.delimiter, head.names, Declarations(head.comments)};
  layout.direction = layout.declared.direction;
  layout.has_rows = !head.lines.empty();
  if (!layout.has_rows) return layout;

  if (options.columns.empty()) {
    refuse_matrix(head);
    layout.ends = named_ends(head.names).value_or(default_ends(head, options));
    refuse_unlikely_ends(head, layout);
    layout.width = head.width();
    // networkx ends each line with a dictionary, which has spaces.
    if (head.lines[0].cell(2).starts_with('{')) layout.width = 0;
  } else {
    layout.ends = {head.require_column(options.columns[0], "--columns"),
                   head.require_column(options.columns[1], "--columns")};
  }
  find_numbers(head, options, layout);

  const std::optional<std::size_t> type = head.find_column("type");
  if (type && options.direction == Direction::unstated &&
      direction_of_type(head.lines[0].cell(*type)) != Direction::unstated) {
    layout.type = type;
    layout.direction = direction_of_type(head.lines[0].cell(*type));
  }
  return layout;
}

}  // namespace sixhop
