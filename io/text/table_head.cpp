#include "sixhop/io/text/table_head.hpp"

#include <fmt/format.h>

#include <regex>

#include "sixhop/engine/node_ids.hpp"

namespace sixhop {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t sample_lines = 200;

Cells split(std::string text, char delimiter) {
  text.append(LineBlock::slack, '\n');
  Fields fields;
  try {
    split_line(text.data(), delimiter, fields);
  } catch (const BadLine&) {
    return {};  // The scan reports it, if the delimiter turns out to be this one.
  }
  return {fields.begin(), fields.end()};
}

bool starts_with_numbers(const Cells& cells) {
  return cells.size() >= 2 && is_plain_integer(cells[0]) && is_plain_integer(cells[1]);
}

/// The delimiter that one line suggests.
char suggest_delimiter(const std::string& line) {
  const Cells words = split(line, blanks);
  for (const char mark : {'\t', ';', ',', '|'}) {
    const Cells cells = split(line, mark);
    if (cells.size() < 2) continue;
    // In "1 2 a;b" and "ann bo 0,5" the mark is inside a later column.
    const bool inside = mark == ',' && words.size() >= 3 && cells.size() == 2 &&
                        looks_numeric(words.back()) && words.back().contains(',');
    if (inside ||
        (starts_with_numbers(words) && !starts_with_numbers(cells) && !cells[0].empty())) {
      continue;
    }
    return mark;
  }
  return words.size() >= 2 ? blanks : whole_line;
}

char choose_delimiter(const std::vector<TableHead::Line>& lines) {
  constexpr std::array marks{'\t', ';', ',', '|', blanks, whole_line};
  std::array<std::size_t, marks.size()> votes{};
  bool only_number_pairs = true;
  for (const TableHead::Line& line : lines) {
    const char mark = suggest_delimiter(line.text);
    ++votes[static_cast<std::size_t>(std::ranges::find(marks, mark) - marks.begin())];
    if (&line != lines.data() && mark != '\t' && mark != blanks) continue;
    if (&line != lines.data() && !starts_with_numbers(split(line.text, blanks))) {
      only_number_pairs = false;
    }
  }
  // A line of one word has no say, unless all are so.
  const auto best = std::max_element(votes.begin(), votes.end() - 1);
  if (*best == 0) return blanks;
  // Lists of numbers that were edited by hand mix tabs and spaces.
  const bool mixed = votes[0] > 0 && votes[4] > 0 && only_number_pairs;
  return mixed && *best <= std::max(votes[0], votes[4])
             ? blanks
             : marks[static_cast<std::size_t>(best - votes.begin())];
}

}  // namespace

std::size_t TableHead::Line::filled() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

TableHead::TableHead(const Comm& comm, const Source& source, std::optional<char> delimiter_given,
                     std::size_t longest_line)
    : TableHead(Heading(comm, source, longest_line), delimiter_given) {}

TableHead::TableHead(Heading heading, std::optional<char> delimiter_given)
    : file(heading.rest()), start(heading.start()) {
  for (std::size_t bytes = 0; lines.size() < sample_lines && bytes < 4 * max_row_bytes;) {
    std::optional<std::string> line = heading.next_line();
    is_whole = !line;
    if (is_whole) break;
    if (heading.offset() == 0 && line->size() == 5 && line->starts_with("sep=")) {  // Excel's
      delimiter_given = delimiter_given.value_or(line->back());
      file = heading.rest();
    } else if (line->find_first_not_of(" \t,;\"") == std::string::npos) {
      continue;
    } else if (!is_comment_mark(line->front())) {
      bytes += line->size();
      lines.push_back({heading.offset(), std::move(*line), {}, heading.rest().first_byte});
    } else if (lines.empty() && comments.size() < sample_lines) {
      comments.push_back(std::move(*line));
    }
  }
  split_at(delimiter_given ? *delimiter_given : choose_delimiter(lines));
}

void TableHead::split_at(char mark) {
  delimiter = mark;
  for (Line& line : lines) line.cells = split(line.text, mark);
}

void TableHead::drop_lines(std::size_t count) {
  if (count > 0) file.first_byte = lines[count - 1].end;
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(count));
}

void TableHead::take_header(std::size_t row) {
  names = lines[row].cells;
  drop_lines(row + 1);
}

void scan_rows(const Runtime& runtime, const TableHead& head,
               absl::FunctionRef<void(Fields&, Count)> take) {
  scan_lines(runtime, {head.file}, {}, [&](const LineBlock& block) {
    Fields fields;
    for (char* next = block.text.data(); next < block.text.data() + block.text.size();) {
      const Count offset = block.offset_of(next);
      try {
        next = split_line(next, head.delimiter, fields);
        if (fields.empty() || std::ranges::equal(fields, head.names)) continue;
        while (fields.back().empty()) fields.pop_back();
        take(fields, offset);
      } catch (const BadLine& fault) {
        throw LineFault(block.file, offset, fault.what());
      }
    }
  });
}

bool TableHead::contrasts(std::size_t row, std::size_t column) const {
  const std::string_view above = lines[row].cell(column);
  if (above.empty() || looks_numeric(above)) return false;
  std::size_t numbers = 0;
  for (const Line& line : std::span(lines).subspan(row + 1)) {
    if (looks_numeric(line.cell(column))) {
      ++numbers;
    } else if (!line.cell(column).empty()) {
      return false;
    }
  }
  return numbers > 0;
}

bool TableHead::uses_decimal_comma(std::size_t column) const {
  const auto any_cell = [&](auto holds) {
    return std::ranges::any_of(lines, [&](const Line& line) { return holds(line.cell(column)); });
  };
  const auto has = [](char mark) {
    return [mark](std::string_view cell) { return cell.contains(mark); };
  };
  // Spreadsheets separate with semicolons where commas mark decimals.
  return any_cell(shows_decimal_comma) ||
         (delimiter == ';' && any_cell(has(',')) && !any_cell(has('.')));
}

std::optional<std::size_t> TableHead::find_column(std::string_view name) const {
  const auto found = std::ranges::find(names, lower_case(name), lower_case);
  const std::optional<std::uint64_t> number = plain_number(name);
  if (number && *number > 0) return *number - 1;
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

std::size_t TableHead::require_column(std::string_view name, std::string_view option) const {
  const std::optional<std::size_t> column = find_column(name);
  if (column) return *column;
  if (names.empty()) {
    throw bad_input("{}: {} names column {}, but the file has no header; give its number, from 1",
                    file.source.name, option, in_quotes(name));
  }
  throw bad_input("{}: no column {} for {}; the columns are {}", file.source.name, in_quotes(name),
                  option, printable(fmt::format("{}", fmt::join(names, ", "))));
}

std::size_t TableHead::width() const {
  if (lines.empty()) return names.size();
  return delimiter == blanks ? lines[0].cells.size()
                             : std::max(names.size(), lines[0].cells.size());
}

bool names_nodes(std::string_view cell) {
  static const std::regex words(
      "[:_ ]*((source|target|from|to|src|dst|dest|destination|origin|start|end|head|tail|node|"
      "vertex|id|name|label|user|item|person|sender|receiver|recipient|caller|callee|follower|"
      "followee|parent|child|citing|cited|key)[-_. ]*)+[12ab]?",
      std::regex::icase);
  return cell.size() <= 40 && std::regex_match(cell.begin(), cell.end(), words);
}

}  // namespace sixhop
