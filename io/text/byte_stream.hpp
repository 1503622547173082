#pragma once

#include <memory>
#include <span>

#include "sixhop/io/file.hpp"

namespace sixhop {

/// The contents of a file from its start, decompressed if need be. Damage throws.
class ByteStream {
 public:
  /// Tells the compression from the first bytes, not from the name.
  static std::unique_ptr<ByteStream> open(const Path& path);

  virtual ~ByteStream() = default;

  /// Returns how many bytes there were, which is fewer than asked only at the end.
  virtual std::size_t read(std::span<char> bytes) = 0;
  [[nodiscard]] virtual bool compressed() const = 0;
  /// How many bytes of the file have been used.
  [[nodiscard]] virtual Count consumed() const = 0;
};

}  // namespace sixhop
