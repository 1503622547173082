#include "sixhop/io/text/fields.hpp"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <charconv>
#include <cmath>

#include "sixhop/io/text/lines.hpp"

namespace sixhop {
namespace {

char* skip_comment(char* next) {
  const char* const begin = next;
  while (!ends_line(*next)) ++next;
  for (const std::string_view error : {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"}) {
    if (std::string_view(begin, next).starts_with(error))
      throw BadLine(fmt::format("the first cell holds the spreadsheet error {}", error));
  }
  return next + 1;
}

/// `next` is at the opening quote. Returns what follows the closing one.
char* unquote(char* next, Fields& fields) {
  char* const begin = ++next;
  char* end = begin;
  while (next[0] != '"' || next[1] == '"') {
    if (ends_line(*next)) throw BadLine("a quote is not closed on this line");
    *end++ = *next;
    next += end[-1] == '"' ? 2 : 1;
  }
  fields.emplace_back(begin, end);
  return next + 1;
}

/// The first byte that is `delimiter` or a control character, sought a word at a time.
char* find_stop(char* next, char delimiter) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  for (;; next += sizeof(ones)) {
    const std::uint64_t word =
        boost::endian::load_little_u64(reinterpret_cast<unsigned char*>(next));
    const std::uint64_t others = word ^ ones * static_cast<unsigned char>(delimiter);
    const std::uint64_t stops =
        (((word - ones * ' ') & ~word) | ((others - ones) & ~others)) & ones << 7;
    if (stops != 0) return next + std::countr_zero(stops) / 8;
  }
}

char* take_plain(char* next, char delimiter, Fields& fields) {
  char* const begin = next;
  for (;; ++next) {
    next = find_stop(next, delimiter);
    const char byte = *next;
    if (byte == delimiter || ends_line(byte) || (byte == '\t' && delimiter == blanks)) break;
    if (byte == '\0')
      throw BadLine("the line has a NUL byte, so the file is damaged or is not UTF-8 text");
  }
  char* end = next;
  while (end > begin && is_blank(end[-1])) --end;
  fields.emplace_back(begin, end);
  return next;
}

std::optional<double> to_real(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<double> with_decimal_comma(std::string_view text) {
  std::string copy(text);
  std::ranges::replace(copy, ',', '.');
  return to_real(copy);
}

/// Whether `mark` could be separating thousands.
bool may_group(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text[0] != '0' &&
         std::ranges::all_of(text.substr(at + 1), absl::ascii_isdigit);
}

}  // namespace

char* split_line(char* next, char delimiter, Fields& fields) {
  fields.clear();
  // Files that were joined with cat have these in the middle.
  if (*next == byte_order_mark[0] && next[1] == byte_order_mark[1] &&
      next[2] == byte_order_mark[2]) {
    next += byte_order_mark.size();
  }
  if (is_comment_mark(*next)) return skip_comment(next);
  const auto skip_padding = [&] {
    while (*next == ' ' || (*next == '\t' && delimiter != '\t')) ++next;
  };
  bool filled = false;
  while (true) {
    skip_padding();
    if (delimiter == blanks && ends_line(*next)) break;
    if (*next == '"') {
      char* const after = next = unquote(next, fields);
      skip_padding();
      if (!ends_line(*next) && (delimiter == blanks ? next == after : *next != delimiter)) {
        throw BadLine("text follows a closing quote; inside quotes, write a quote twice");
      }
    } else {
      next = take_plain(next, delimiter, fields);
    }
    filled = filled || !fields.back().empty();
    if (ends_line(*next)) break;
    if (delimiter != blanks) ++next;
  }
  if (!filled) fields.clear();
  return next + 1;
}

void append_field(std::string& line, std::string_view text, char delimiter, bool starts_line) {
  const bool plain =
      text.empty() ||
      (text[0] != '"' && !is_blank(text[0]) && !is_blank(text.back()) &&
       !(starts_line && (is_comment_mark(text[0]) || text.starts_with(byte_order_mark))) &&
       std::ranges::none_of(text, [&](char byte) { return byte == delimiter || ends_line(byte); }));
  if (plain) {
    line += text;
    return;
  }
  line += '"';
  for (const char byte : text) line.append(byte == '"' ? 2 : 1, byte);
  line += '"';
}

double parse_real(std::string_view text, bool decimal_comma) {
  std::optional<double> value = to_real(text);
  const char doubtful = decimal_comma ? '.' : ',';
  if ((decimal_comma || !value) && may_group(text, doubtful)) {
    throw BadLine(
        fmt::format("the '{}' in {} may mark decimals or thousands; save the numbers "
                    "with decimal points and no other marks",
                    doubtful, in_quotes(text)));
  }
  if (!value) value = with_decimal_comma(text);
  if (!value) throw BadLine(fmt::format("{} is not a number", in_quotes(text)));
  return *value;
}

std::uint64_t parse_whole(std::string_view text, std::string_view what) {
  const double value = to_real(text).value_or(-1);
  if (value >= 0 && value < 0x1p53 && value == std::floor(value))
    return static_cast<std::uint64_t>(value);
  throw BadLine(text.empty() ? fmt::format("expected {}, but there is none", what)
                             : fmt::format("expected {}, not {}", what, in_quotes(text)));
}

double parse_weight(std::string_view text, bool decimal_comma, bool allow_negative) {
  if (text.empty()) throw BadLine("expected a weight, but there is none");
  const double weight = parse_real(text, decimal_comma);
  if (!allow_negative && (weight < 0 || !std::isfinite(weight))) {
    throw BadLine(fmt::format("the weight {} is {}, which would make this job's answer wrong",
                              in_quotes(text), weight < 0 ? "negative" : "not a finite number"));
  }
  return weight + 0.0;  // so that -0 is 0
}

bool is_missing(std::string_view text) {
  constexpr auto marks = std::to_array<std::string_view>(
      {"", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "\\N"});
  return std::ranges::count(marks, text) > 0;
}

std::string lower_case(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

bool looks_numeric(std::string_view text) {
  return std::ranges::any_of(text, absl::ascii_isdigit) && with_decimal_comma(text).has_value();
}

bool shows_decimal_comma(std::string_view text) {
  return text.contains(',') && looks_numeric(text) && !may_group(text, ',');
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    shown += absl::ascii_iscntrl(code) ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80)
    --size;  // a whole character
  return "'" + printable(text.substr(0, size)) + (size < text.size() ? "...'" : "'");
}

}  // namespace sixhop
