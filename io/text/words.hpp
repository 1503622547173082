// Lines of numbers and words with blanks between them.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/lines.hpp"

namespace sixhop {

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
[[gnu::always_inline]] inline char* read_plain_number(char* text, std::uint64_t& number) {
  constexpr std::array<std::uint64_t, 9> powers{1,      10,      100,      1000,     10000,
                                                100000, 1000000, 10000000, 100000000};
  Digits digits(text);
  if (digits.count == 0 || (text[0] == '0' && digits.count > 1)) return nullptr;
  number = digits.value();
  std::size_t length = digits.count;
  while (digits.count == 8 && length < 24) {
    digits = Digits(text + length);
    if (digits.count == 0) break;
    number = number * powers[digits.count] + digits.value();
    length += digits.count;
  }
  return length <= 19 ? text + length : nullptr;
}

/// Steps through one line, which has a line end and `LineBlock::slack` after it.
class Words {
 public:
  explicit Words(char* line) : next_(line) {}

  /// The first byte of the next word, or a line end.
  char peek() {
    while (is_blank(*next_)) ++next_;
    return *next_;
  }
  bool at_end() { return ends_line(peek()); }
  /// Whether the line has nothing, or is a comment.
  bool is_empty() { return at_end() || is_comment_mark(*next_); }

  /// Empty at the end of the line.
  std::string_view word() {
    peek();
    const char* const begin = next_;
    while (!ends_word(*next_)) ++next_;
    return {begin, next_};
  }

  /// A word, or what is in quotes up to the first quote that ends a word.
  std::string_view phrase() {
    if (peek() != '"') return word();
    const char* const begin = ++next_;
    for (; *next_ != '"' || !ends_word(next_[1]); ++next_) {
      if (ends_line(*next_)) throw BadLine("a quote is not closed on this line");
    }
    return {begin, next_++};
  }

  /// A whole number. `what` names it in an error.
  Count number(std::string_view what) {
    peek();
    Count value = 0;
    char* const after = read_plain_number(next_, value);
    if (after == nullptr || !ends_word(*after)) return parse_whole(word(), what);
    next_ = after;
    return value;
  }

  /// Reads one of `count` nodes that are numbered from `first`, and returns its number from 0.
  Count node(Count count, Count first = 1) {
    const Count value = number("a node's number");
    if (value - first >= count) throw_outside(value, count, first);
    return value - first;
  }

  void require_end() {
    if (!is_empty()) throw BadLine("expected the line to end before " + in_quotes(word()));
  }

  /// Where the next line starts.
  char* skip_line() {
    while (!ends_line(*next_)) ++next_;
    return next_ + (next_[0] == '\r' && next_[1] == '\n' ? 2 : 1);
  }

 private:
  static bool ends_word(char byte) { return is_blank(byte) || ends_line(byte); }

  [[noreturn, gnu::cold]] static void throw_outside(Count value, Count count, Count first) {
    throw BadLine(fmt::format("there is no node {}; the heading declares {}, numbered from {}",
                              value, count, first));
  }

  char* next_;
};

/// Calls `take(words)` for each line, empty ones too. It may throw `BadLine`.
template <class Take>
void for_each_line(const LineBlock& block, Take take) {
  char* line = block.text.data();
  try {
    while (line < block.text.data() + block.text.size()) {
      Words words(line);
      take(words);
      line = words.skip_line();
    }
  } catch (const BadLine& fault) {
    throw LineFault(block.file, block.offset_of(line), fault.what());
  }
}

}  // namespace sixhop
