// The two ways of cutting a file into blocks of whole lines.
#pragma once

#include <optional>

#include "sixhop/engine/buffer.hpp"
#include "sixhop/io/source/byte_stream.hpp"
#include "sixhop/io/text/lines.hpp"

namespace sixhop {

/// Reads the lines of a plain file that start in a run of its bytes.
class StretchReader {
 public:
  /// The block may be empty, and lasts until the next call.
  LineBlock read(const std::vector<TextFile>& files, std::size_t file, Range bytes,
                 std::size_t longest_line);

 private:
  std::optional<File> file_;
  std::size_t open_ = 0;
  Buffer<char> text_;
};

/// Cuts some packed files, one after another, into parcels that can travel to other ranks.
class Unpacker {
 public:
  Unpacker(const std::vector<TextFile>& files, const ScanOptions& options)
      : files_(&files), options_(&options) {}

  void add_file(std::size_t file) { queue_.push_back(file); }
  /// Fewer than `most` only at the end.
  [[nodiscard]] std::vector<std::string> next_parcels(std::size_t most);
  /// How many bytes of the files have been used.
  [[nodiscard]] Count consumed() const { return finished_ + (stream_ ? stream_->consumed() : 0); }

  [[nodiscard]] static LineBlock block_in(std::span<char> parcel);

 private:
  std::string next_parcel();

  const std::vector<TextFile>* files_;
  const ScanOptions* options_;
  std::vector<std::size_t> queue_;
  std::size_t next_ = 0;
  std::unique_ptr<ByteStream> stream_;
  std::string rest_;  ///< the start of a line whose end is yet to come
  Count offset_ = 0;
  Count finished_ = 0;
};

}  // namespace sixhop
