#pragma once

#include <memory>
#include <span>

#include "sixhop/io/source/source.hpp"

namespace sixhop {

/// The contents of a source from its start, unpacked if need be. Damage throws.
class ByteStream {
 public:
  /// Tells the compression from the first bytes, not from the name.
  static std::unique_ptr<ByteStream> open(const Source& source);

  virtual ~ByteStream() = default;

  /// Returns how many bytes there were, which is fewer than asked only at the end.
  std::size_t read(std::span<char> bytes);
  /// Up to `count` of the bytes that `read` will give next.
  std::string_view peek(std::size_t count);
  /// Reads on to the end, where checksums are, or for about `most_bytes`.
  void drain(Count most_bytes = ~Count{0});

  /// If not, the bytes are those of the file, and can be read from any offset.
  [[nodiscard]] virtual bool packed() const { return true; }
  /// How many bytes of the file have been used.
  [[nodiscard]] virtual Count consumed() const = 0;

 private:
  virtual std::size_t produce(std::span<char> bytes) = 0;

  std::string ahead_;
};

}  // namespace sixhop
