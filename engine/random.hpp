// Counter-based randomness: what is drawn depends on the seed and on what it is drawn for, never on
// which rank or thread draws it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace sixhop {

/// The output function of SplitMix64 (Steele, Lea and Flood 2014). It is one-to-one.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// The stream of random numbers for one item, such as an edge or a walker.
class Random {
 public:
  constexpr Random(std::uint64_t seed, std::uint64_t item)
      : state_(mix(mix(seed + gamma) + item * gamma)) {}

  /// The same stream, `draws` further on.
  [[nodiscard]] constexpr Random after(std::uint64_t draws) const {
    Random later = *this;
    later.state_ += draws * gamma;
    return later;
  }

  constexpr std::uint64_t bits() { return mix(state_ += gamma); }
  /// Uniform in [0, bound), to within bound / 2^64.
  constexpr std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits()) * bound) >> 64);
  }
  /// Uniform in [0, 1).
  constexpr double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

 private:
  static constexpr std::uint64_t gamma = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

/// A random order of [0, size) that takes no memory: a Feistel network, repeated until its result
/// is in range.
class Permutation {
 public:
  Permutation(std::uint64_t size, std::uint64_t seed)
      : size_(size),
        bits_(std::max(6, std::bit_width(size - 1))),
        // Halves of a few bits need more rounds to look random.
        rounds_(bits_ < 16 ? keys_.size() : 4) {
    Random random(seed, size);
    for (std::uint64_t& key : keys_) key = random.bits();
  }

  std::uint64_t operator()(std::uint64_t value) const {
    value = shuffle(value);
    while (value >= size_) value = shuffle(value);
    return value;
  }

 private:
  [[nodiscard]] std::uint64_t shuffle(std::uint64_t value) const {
    const int low_bits = bits_ / 2;
    const std::uint64_t low_mask = (std::uint64_t{1} << low_bits) - 1;
    const std::uint64_t high_mask = (std::uint64_t{1} << (bits_ - low_bits)) - 1;
    std::uint64_t low = value & low_mask;
    std::uint64_t high = value >> low_bits;
    for (std::size_t round = 0; round < rounds_; round += 2) {
      high = (high + mix(low + keys_[round])) & high_mask;
      low = (low + mix(high + keys_[round + 1])) & low_mask;
    }
    return high << low_bits | low;
  }

  std::array<std::uint64_t, 12> keys_{};
  std::uint64_t size_;
  int bits_;
  std::size_t rounds_;
};

}  // namespace sixhop
