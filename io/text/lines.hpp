// Reads text files on all ranks and threads at once, in blocks of whole lines.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sixhop/engine/runtime.hpp"
#include "sixhop/io/source/source.hpp"

namespace sixhop {

/// Of a row of a table, and of a line that lists all neighbours of a node.
inline constexpr std::size_t max_row_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_list_bytes = std::size_t{1} << 30;

/// LF and CR both end a line. Readers that skip empty lines need not treat CRLF as one.
constexpr bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

struct TextFile {
  Source source;
  Count size = 0;  ///< of the file as it lies on the disk
  bool packed = false;
  Count first_byte = 0;  ///< of the text to scan, after any heading
};

/// What some lines mean for those after them, in formats whose lines do not stand alone.
struct LineContext {
  Count section = 0;  ///< the last that was opened, unless it is 0
  Count rows = 0;     ///< since then

  LineContext& operator+=(const LineContext& later) {
    return *this = later.section != 0 ? later : LineContext{section, rows + later.rows};
  }
};

struct LineBlock {
  /// This many bytes after the text can be read, for parsers that look at a word at a time.
  static constexpr std::size_t slack = 32;

  std::size_t file = 0;
  Count offset = 0;
  std::span<char> text;  ///< ends with a whole line end; a parser may change it
  LineContext before;    ///< from `ScanOptions::survey` of all earlier blocks

  [[nodiscard]] Count offset_of(const char* byte) const {
    return offset + static_cast<Count>(byte - text.data());
  }
};

/// What a parser throws about a line. Line numbers are only worked out when one is needed.
class LineFault : public std::runtime_error {
 public:
  LineFault(std::size_t in_file, Count at_offset, const std::string& cause)
      : std::runtime_error(cause), file(in_file), offset(at_offset) {}

  std::size_t file;
  Count offset;
};

/// The error "name:line: cause" for the line that holds this byte of the text.
[[nodiscard]] Error line_error(const Source& source, Count offset, std::string_view cause);
[[nodiscard]] std::string line_too_long(std::size_t limit);

struct ScanOptions {
  std::size_t block_bytes = std::size_t{1} << 18;
  std::size_t longest_line = max_row_bytes;
  /// A first look at each block of one file, which must leave it unchanged.
  std::function<LineContext(const LineBlock&)> survey;
  /// Collective: called between rounds with the share of the files that has been read.
  std::function<void(double)> after_round;
};

/// Collective: passes every line of `files` to `parse`, on some thread of some rank. A plain file
/// is read in parts; a packed one is unpacked by one thread, whose rank deals out the blocks.
/// Returns the sum of the surveys.
LineContext scan_lines(const Runtime& runtime, const std::vector<TextFile>& files,
                       const ScanOptions& options, absl::FunctionRef<void(const LineBlock&)> parse);

}  // namespace sixhop
