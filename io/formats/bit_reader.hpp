#pragma once

#include <boost/endian/conversion.hpp>
#include <vector>

#include "sixhop/io/source/source.hpp"

namespace sixhop {

/// Reads WebGraph's codes for whole numbers from a file, most significant bit first.
class BitReader {
 public:
  enum class Code : std::uint8_t { unary, gamma, delta, zeta };

  BitReader(const Source& source, Count zeta_k)
      : name_(source.name),
        file_(File::open(source.path)),
        bits_(8 * file_.size()),
        zeta_k_(zeta_k) {}

  [[nodiscard]] Count size() const { return bits_; }
  [[nodiscard]] Count position() const { return position_; }
  void seek(Count position) { position_ = position; }

  [[gnu::always_inline]] Count read(Code code) {
    const Count zeros = unary();
    if (code == Code::unary) return zeros;
    if (code == Code::zeta) {
      const Count low = zeros * zeta_k_;
      const Count value = take(low + zeta_k_ - 1);
      return value >> low == 0 ? value + (Count{1} << low) - 1 : 2 * value + take(1) - 1;
    }
    const Count gamma = after_leading_one(zeros);
    return code == Code::gamma ? gamma : after_leading_one(gamma);
  }

  [[nodiscard]] Error damaged(std::string_view cause) const {
    return bad_input("{}: the file is damaged or cut short at byte {}: {}", name_,
                     std::min(position_, bits_) / 8, cause);
  }

 private:
  static constexpr Count word_bits = 56;  ///< that `peek` is sure to give
  static constexpr std::size_t piece_bytes = std::size_t{1} << 16;

  [[gnu::always_inline]] std::uint64_t peek() {
    if (position_ / 8 - first_byte_ >= held_) [[unlikely]]
      refill();
    return boost::endian::load_big_u64(&piece_[position_ / 8 - first_byte_]) << position_ % 8;
  }

  [[gnu::always_inline]] Count take(Count bits) {
    if (bits > word_bits) [[unlikely]]
      throw damaged("a number is too large");
    if (bits == 0) return 0;
    const Count value = peek() >> (64 - bits);
    position_ += bits;
    return value;
  }

  [[gnu::always_inline]] Count unary() {
    const Count start = position_;
    std::uint64_t word = peek();
    for (; word >> (64 - word_bits) == 0; word = peek()) position_ += word_bits;
    position_ += static_cast<Count>(std::countl_zero(word)) + 1;
    return position_ - start - 1;
  }

  [[gnu::always_inline]] Count after_leading_one(Count bits) {
    const Count rest = take(bits);
    return (Count{1} << bits | rest) - 1;
  }

  [[gnu::noinline]] void refill() {
    if (position_ >= bits_) throw damaged("it ends early");
    first_byte_ = position_ / 8;
    const std::size_t got = file_.read(first_byte_, std::as_writable_bytes(std::span(piece_)));
    if (got == 0) throw damaged("it ends early");
    std::fill_n(piece_.data() + got, std::min(piece_.size() - got, sizeof(Count)), 0);
    held_ = std::min(got, piece_bytes);
  }

  std::string name_;
  File file_;
  Count bits_;
  Count zeta_k_;
  std::vector<unsigned char> piece_ = std::vector<unsigned char>(piece_bytes + sizeof(Count));
  Count first_byte_ = 0;
  std::size_t held_ = 0;
  Count position_ = 0;
};

}  // namespace sixhop
