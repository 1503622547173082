// The cells of a line of a table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sixhop {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
/// As a delimiter: any run of spaces and tabs.
inline constexpr char blanks = ' ';
/// As a delimiter: none, for a table of one column.
inline constexpr char whole_line = '\n';

using Fields = std::vector<std::string_view>;

/// What is wrong with a line; whoever catches it knows where the line is.
class BadLine : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[nodiscard]] constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
[[nodiscard]] constexpr bool is_comment_mark(char byte) { return byte == '#' || byte == '%'; }

/// Splits the line that starts at `next`, which must have a line end and `LineBlock::slack` after
/// it, and returns what follows it.
/// Fields lose the spaces around them and their quotes, as RFC 4180 has them, which changes the
/// text. A comment, and a row whose cells are all empty, have no fields.
char* split_line(char* next, char delimiter, Fields& fields);

/// Appends `text` so that `split_line` gives it back.
void append_field(std::string& line, std::string_view text, char delimiter, bool starts_line);

/// Reads a number with a decimal point or comma. Throws on `1,234`, which may be either, unless the
/// table is known to use `decimal_comma`; in which case it throws on `1.234`.
[[nodiscard]] double parse_real(std::string_view text, bool decimal_comma);
/// Takes `7.0` and `1e3` too. `what` names the number in an error.
[[nodiscard]] std::uint64_t parse_whole(std::string_view text, std::string_view what);
/// Throws on a weight that is negative or not finite, unless that is allowed.
[[nodiscard]] double parse_weight(std::string_view text, bool decimal_comma, bool allow_negative);
[[nodiscard]] bool looks_numeric(std::string_view text);
/// Whether a cell is empty, or is how R, SQL or a spreadsheet writes that it has no value.
[[nodiscard]] bool is_missing(std::string_view text);
/// Whether `text` is a number that can only have a decimal comma.
[[nodiscard]] bool shows_decimal_comma(std::string_view text);

[[nodiscard]] std::string lower_case(std::string_view text);

/// Users' text for a message: in quotes, cut short, and without control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);
/// `text` with its control characters spelled out, so that a terminal does not obey them.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace sixhop
