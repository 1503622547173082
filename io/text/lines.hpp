// Reads text files on all ranks and threads at once, in blocks of whole lines.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sixhop/engine/runtime.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

/// LF and CR both end a line, so CRLF leaves an empty one, which readers skip.
constexpr bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

struct TextFile {
  Path path;
  Count size = 0;
  bool compressed = false;
  Count first_byte = 0;  ///< of the text to scan, after any heading
};

struct LineBlock {
  /// This many bytes after the text can be read, for parsers that look at a word at a time.
  static constexpr std::size_t slack = 32;

  std::size_t file = 0;
  Count offset = 0;
  std::span<char> text;  ///< ends with a line end; a parser may change it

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

/// The error "path:line: cause" for the line that holds this byte of the text.
[[nodiscard]] Error line_error(const Path& path, Count offset, std::string_view cause);

struct ScanOptions {
  std::size_t block_bytes = std::size_t{1} << 18;
  /// Collective: called between rounds with the share of the files that has been read.
  std::function<void(double)> after_round;
};

/// Collective: passes every line of `files` to `parse`, on some thread of some rank. A plain file
/// is read in parts; a compressed one is inflated by one rank, which deals out its blocks.
void scan_lines(const Runtime& runtime, const std::vector<TextFile>& files,
                const ScanOptions& options, absl::FunctionRef<void(const LineBlock&)> parse);

}  // namespace sixhop
