// Writes one text file from all ranks and threads at once.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "sixhop/io/file.hpp"

namespace sixhop {

/// Text that grows at its end, with less bookkeeping for each cell than a string has.
class TextBlock {
 public:
  void add(char byte) {
    *room(1) = byte;
    ++size_;
  }
  void add(std::uint64_t number);
  /// The shortest text that reads back as `number`.
  void add(double number);
  /// In quotes, if a reader of the table would need them.
  void add_field(std::string_view text, char delimiter, bool starts_line);

  [[nodiscard]] std::string_view text() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  char* room(std::size_t bytes) {
    if (size_ + bytes > bytes_.size()) bytes_.resize(2 * (size_ + bytes));
    return bytes_.data() + size_;
  }

  std::string bytes_;
  std::size_t size_ = 0;
};

/// Collective: writes and syncs the first rank's `heading`, and then each rank's blocks in turn.
/// `format(block, text)` may be called twice for a block. Errors name `shown`.
void write_blocks(const Comm& comm, const Path& path, const Path& shown, std::string_view heading,
                  std::size_t blocks, absl::FunctionRef<void(std::size_t, TextBlock&)> format);

}  // namespace sixhop
