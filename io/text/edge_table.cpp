#include "sixhop/io/text/edge_table.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace sixhop {
namespace {

/// Up to eight digits, read as one word.
struct Digits {
  explicit Digits(const char* text) {
    std::memcpy(&word, text, sizeof(word));
    word ^= 0x3030303030303030;
    const std::uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
    count = static_cast<std::size_t>(std::countr_zero(others)) / 8;
  }

  /// Only if there are any.
  [[nodiscard]] std::uint64_t value() const {
    std::uint64_t sums = word << (64 - 8 * count);
    sums = (sums * 2561 >> 8) & 0x00ff00ff00ff00ff;
    sums = (sums * 6553601 >> 16) & 0x0000ffff0000ffff;
    return sums * 42949672960001 >> 32;
  }

  std::uint64_t word = 0;
  std::size_t count;
};

/// Reads a number of up to 19 digits with no leading zero. Returns what follows it, or null.
[[gnu::always_inline]] inline char* read_id(char* text, std::uint64_t& id) {
  constexpr std::array<std::uint64_t, 9> powers{1,      10,      100,      1000,     10000,
                                                100000, 1000000, 10000000, 100000000};
  Digits digits(text);
  if (digits.count == 0 || (text[0] == '0' && digits.count > 1)) return nullptr;
  id = digits.value();
  std::size_t length = digits.count;
  while (digits.count == 8 && length < 24) {
    digits = Digits(text + length);
    if (digits.count == 0) break;
    id = id * powers[digits.count] + digits.value();
    length += digits.count;
  }
  return length <= 19 ? text + length : nullptr;
}

class EdgeParser {
 public:
  EdgeParser(const EdgeLayout& layout, bool allow_negative, EdgeList::Writer& writer)
      : layout_(&layout), allow_negative_(allow_negative), writer_(&writer) {}

  void parse(const LineBlock& block) {
    const bool may_be_pairs = layout_->ends == std::array<std::size_t, 2>{0, 1} &&
                              !layout_->weight && !layout_->type &&
                              (layout_->width == 2 || layout_->width == 0);
    char* next = block.text.data();
    char* const end = next + block.text.size();
    while (next < end) {
      if (may_be_pairs) next = parse_pairs(next, end);
      if (next >= end) break;
      const char* const line = next;
      try {
        next = split_line(next, layout_->delimiter, fields_);
        if (!fields_.empty()) add_row();
      } catch (const BadLine& fault) {
        throw LineFault(block.file, block.offset_of(line), fault.what());
      }
    }
  }

 private:
  /// The common line: two numbers and nothing else. Stops at the first of another kind.
  char* parse_pairs(char* next, const char* end) {
    const char mark = layout_->delimiter;
    const char other_mark = mark == blanks ? '\t' : mark;
    EdgeList::Writer& writer = *writer_;
    while (next < end) {
      std::uint64_t source = 0;
      std::uint64_t target = 0;
      char* after = read_id(next, source);
      if (after == nullptr || (*after != mark && *after != other_mark)) break;
      after = read_id(after + 1, target);
      if (after == nullptr) break;
      if (*after != '\n') {
        if (*after != '\r') break;
        if (after[1] == '\n') ++after;
      }
      writer.add(source, target);
      next = after + 1;
    }
    return next;
  }

  void add_row() {
    const EdgeLayout& layout = *layout_;
    // Files that were joined with cat repeat their header.
    if (layout.file.first_byte > 0 && std::ranges::equal(fields_, layout.names)) return;
    const std::string_view source = cell(layout.ends[0], "source");
    const std::string_view target = cell(layout.ends[1], "target");
    const double weight = layout.weight ? parse_weight(cell(*layout.weight, "weight"),
                                                       layout.decimal_comma, allow_negative_)
                                        : 1;
    if (layout.width != 0 && fields_.size() != layout.width) check_width();
    if (layout.type && direction_of_type(cell(*layout.type, "type")) != layout.direction) {
      throw BadLine(
          fmt::format("the type {} differs from the first row's; give --directed or "
                      "--undirected",
                      in_quotes(fields_[*layout.type])));
    }
    writer_->add(source, target, weight);
  }

  std::string_view cell(std::size_t column, std::string_view role) const {
    if (column < fields_.size() && !fields_[column].empty()) return fields_[column];
    throw BadLine(fmt::format("expected the {} in column {}, but {}", role, column + 1,
                              column < fields_.size()
                                  ? "it is empty"
                                  : "the line ends after " + in_quotes(fields_.back())));
  }

  void check_width() {
    const std::size_t width = layout_->width;
    while (fields_.back().empty()) fields_.pop_back();
    if (layout_->delimiter != blanks && fields_.size() <= width) return;
    if (fields_.size() > width && fields_[width].starts_with('#')) return;
    throw BadLine(
        fmt::format("the line has {} fields but the first row has {}; if that is right, "
                    "name the two ends with --columns",
                    fields_.size(), width));
  }

  const EdgeLayout* layout_;
  bool allow_negative_;
  EdgeList::Writer* writer_;
  Fields fields_;
};

}  // namespace

double parse_weight(std::string_view text, bool decimal_comma, bool allow_negative) {
  const double weight = parse_real(text, decimal_comma);
  if (!allow_negative && (weight < 0 || !std::isfinite(weight))) {
    throw BadLine(fmt::format("the weight {} is {}, which would make this job's answer wrong",
                              in_quotes(text), weight < 0 ? "negative" : "not a finite number"));
  }
  return weight + 0.0;  // so that -0 is 0
}

void read_edge_tables(const Runtime& runtime, const std::vector<EdgeLayout>& layouts,
                      bool allow_negative, const ScanOptions& scan, EdgeList& edges) {
  std::vector<TextFile> files;
  files.reserve(layouts.size());
  for (const EdgeLayout& layout : layouts) files.push_back(layout.file);
  scan_lines(runtime, files, scan, [&](const LineBlock& block) {
    EdgeParser(layouts[block.file], allow_negative, edges.writer()).parse(block);
  });
}

}  // namespace sixhop
