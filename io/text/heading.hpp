#pragma once

#include <optional>

#include "sixhop/io/source/byte_stream.hpp"
#include "sixhop/io/text/lines.hpp"

namespace sixhop {

/// The first lines of a file, which all ranks read alike before they share out the rest.
class Heading {
 public:
  /// Collective.
  Heading(const Comm& comm, const Source& source, std::size_t longest_line = max_row_bytes);

  /// The first few thousand bytes.
  [[nodiscard]] const std::string& start() const { return start_; }
  /// Without its line end, and without a byte-order mark.
  [[nodiscard]] std::optional<std::string> next_line();
  /// The next line that has more than blanks, and does not start with one of `comment_marks`.
  [[nodiscard]] std::optional<std::string> next_content(std::string_view comment_marks);

  /// The file after the lines that have been read.
  [[nodiscard]] const TextFile& rest() const { return rest_; }
  /// Where the last line that was read starts.
  [[nodiscard]] Count offset() const { return offset_; }
  /// An error about that line.
  [[nodiscard]] Error error(std::string_view cause) const {
    return line_error(rest_.source, offset_, cause);
  }

 private:
  /// Appends to `text_`, unless the file has ended.
  bool read_more();

  TextFile rest_;
  std::unique_ptr<ByteStream> stream_;
  std::size_t longest_line_;
  std::string start_;
  std::string text_;
  std::size_t used_ = 0;  ///< of `text_`
  Count offset_ = 0;
};

}  // namespace sixhop
