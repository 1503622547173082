// Writes one text file from all ranks and threads at once.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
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
  void add(std::string_view text) { size_ += text.copy(room(text.size()), text.size()); }
  void add(std::uint64_t number);
  /// The shortest text that reads back as `number`.
  void add(double number);
  template <class First, class Second, class... Rest>
  void add(const First& first, const Second& second, const Rest&... rest) {
    add(first);
    add(second, rest...);
  }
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

/// A text file that all ranks write. All calls are collective.
class SharedText {
 public:
  /// Empties the file. Errors name `shown`.
  SharedText(const Comm& comm, const Path& path, const Path& shown);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// All ranks give the same text.
  void append(std::string_view text);
  /// Each rank's blocks in turn. `format(block, text)` may be called twice for a block.
  void append(std::size_t blocks, absl::FunctionRef<void(std::size_t, TextBlock&)> format);
  void sync();

 private:
  const Comm* comm_;
  std::string name_;
  std::optional<File> file_;
  Count size_ = 0;
};

}  // namespace sixhop
