#include "sixhop/io/formats/edge_rows.hpp"

#include <cmath>

namespace sixhop {
namespace {

class RowParser {
 public:
  RowParser(const EdgeLayout& layout, const RowRules& rules, Intake& intake)
      : layout_(&layout),
        rules_(&rules),
        options_(&intake.options),
        writer_(&intake.edges.writer()) {}

  RowTally parse(const LineBlock& block) {
    const EdgeLayout& layout = *layout_;
    const bool is_plain = layout.ends == std::array<std::size_t, 2>{0, 1} && !layout.type &&
                          !layout.time && !rules_->totals && rules_->prefixes[0].empty();
    const bool has_pairs = is_plain && !layout.weight && (layout.width == 2 || layout.width == 0);
    const bool has_triples =
        is_plain && layout.width == 3 && (!layout.weight || layout.weight->column == 2);
    char* next = block.text.data();
    char* const end = next + block.text.size();
    const char* line = next;
    try {
      while (next < end) {
        if (has_pairs) next = parse_numbers<false>(next, end, line);
        if (has_triples) next = parse_numbers<true>(next, end, line);
        if (next >= end) break;
        line = next;
        next = split_line(next, layout.delimiter, fields_);
        if (!fields_.empty()) add_row();
      }
    } catch (const BadLine& fault) {
      throw LineFault(block.file, block.offset_of(line), fault.what());
    }
    return tally_;
  }

 private:
  /// The common line: two ids that are numbers, perhaps one more number, and nothing else. Stops at
  /// the first of another kind. `line` is the one to blame for a fault.
  template <bool has_third>
  char* parse_numbers(char* next, const char* end, const char*& line) {
    const char mark = layout_->delimiter;
    const char other_mark = mark == blanks ? '\t' : mark;
    EdgeList::Writer& writer = *writer_;
    while (next < end) {
      std::uint64_t source = 0;
      std::uint64_t target = 0;
      double weight = 1;
      char* after = read_plain_number(next, source);
      if (after == nullptr || (*after != mark && *after != other_mark)) break;
      after = read_plain_number(after + 1, target);
      if (after == nullptr) break;
      if constexpr (has_third) {
        if (*after != mark && *after != other_mark) break;
        const char* const third = ++after;
        while (*after >= '-' && *after <= '9' && *after != mark) ++after;
        if (after == third || !ends_line(*after)) break;
        line = next;
        if (layout_->weight) weight = read_weight({third, after});
      }
      if (*after != '\n') {
        if (*after != '\r') break;
        if (after[1] == '\n') ++after;
      }
      writer.add(source, target, weight);
      next = after + 1;
    }
    return next;
  }

  void add_row() {
    const EdgeLayout& layout = *layout_;
    // Files that were joined with cat repeat their header.
    if (layout.file.first_byte > 0 && std::ranges::equal(fields_, layout.names)) return;
    std::array ends{cell(layout.ends[0], "source"), cell(layout.ends[1], "target")};
    if (layout.width != 0 && fields_.size() != layout.width) check_width();
    double weight = 1;
    if (layout.time) {
      const double time = read_time();
      tally_ += {rules_->clock.admits(time) ? 0U : 1U, time, time};
      if (rules_->is_survey || !rules_->clock.admits(time)) return;
      weight = rules_->clock.decay(time);
    }
    if (layout.weight) weight *= read_weight(cell(layout.weight->column, "weight"));
    if (layout.type && direction_of_type(cell(*layout.type, "type")) != layout.direction) {
      throw BadLine(
          fmt::format("the type {} differs from the first row's; give --directed or "
                      "--undirected",
                      in_quotes(fields_[*layout.type])));
    }
    for (std::size_t side = 0; side < 2 && !rules_->prefixes[0].empty(); ++side)
      ends.at(side) = prefixed_.at(side).assign(rules_->prefixes.at(side)).append(ends.at(side));
    if (rules_->totals) add_totals(ends);
    writer_->add(ends[0], ends[1], weight);
  }

  [[nodiscard]] double read_weight(std::string_view text) const {
    return parse_weight(text, layout_->weight->decimal_comma, options_->allow_negative_weights);
  }

  double read_time() {
    const std::size_t column = *layout_->time;
    const std::string_view text = cell(column, "time");
    // The time of day may have a column of its own, or be cut off by the space before it.
    const std::string_view next = column + 1 < fields_.size() ? fields_[column + 1] : "";
    const bool goes_on = next.find(':') - 1 < 2 &&
                         std::isdigit(static_cast<unsigned char>(next[0])) != 0 &&
                         !text.contains(':') && !looks_numeric(text) &&
                         options_->events.time_format.value_or(":").contains(':');
    return rules_->clock.read(goes_on ? fmt::format("{} {}", text, next) : text);
  }

  void add_totals(const std::array<std::string_view, 2>& ends) {
    values_.clear();
    for (const auto& [column, decimal_comma] : layout_->totals) {
      const bool has_value = column < fields_.size() && !is_missing(fields_[column]);
      values_.push_back(has_value ? parse_real(fields_[column], decimal_comma) : std::nan(""));
    }
    rules_->totals->add(ends[0], values_);
    // A projection has no node for the second end.
    if (ends[1] != ends[0] && !options_->project) rules_->totals->add(ends[1], values_);
  }

  [[nodiscard]] std::string_view cell(std::size_t column, std::string_view role) const {
    if (column < fields_.size() && !fields_[column].empty()) return fields_[column];
    throw BadLine(fmt::format("expected the {} in column {}, but {}{}", role, column + 1,
                              column < fields_.size()
                                  ? "it is empty"
                                  : "the line ends after " + in_quotes(fields_.back()),
                              fields_.size() == 1 ? lists_hint : ""));
  }

  void check_width() {
    const std::size_t width = layout_->width;
    while (fields_.back().empty()) fields_.pop_back();
    if (layout_->delimiter != blanks && fields_.size() <= width) return;
    if (fields_.size() > width && fields_[width].starts_with('#')) return;
    throw BadLine(
        fmt::format("the line has {} fields but the first row has {}; if that is right, "
                    "name the two ends with --columns{}",
                    fields_.size(), width, lists_hint));
  }

  static constexpr std::string_view lists_hint = "; for lists, give --format adjacency or groups";

  const EdgeLayout* layout_;
  const RowRules* rules_;
  const LoadOptions* options_;
  EdgeList::Writer* writer_;
  Fields fields_;
  std::array<std::string, 2> prefixed_;
  std::vector<double> values_;
  RowTally tally_;
};

}  // namespace

RowTally add_edge_rows(const LineBlock& block, const EdgeLayout& layout, const RowRules& rules,
                       Intake& intake) {
  return RowParser(layout, rules, intake).parse(block);
}

}  // namespace sixhop
