#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "sixhop/engine/buffer.hpp"

namespace sixhop {

/// Whether other threads may be writing to the same memory. Atomics cost too much to use always.
enum class Access : std::uint8_t { exclusive, shared };

/// Calls `visit(first + i)` for each set bit i of `word`.
template <class Visit>
void for_each_bit(std::uint64_t word, std::size_t first, Visit&& visit) {
  for (; word != 0; word &= word - 1) {
    visit(first + static_cast<std::size_t>(std::countr_zero(word)));
  }
}

class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(std::size_t bits) : words_(divide_up(bits, 64)) {}

  [[nodiscard]] std::size_t word_count() const { return words_.size(); }
  [[nodiscard]] std::uint64_t* words() { return words_.data(); }
  [[nodiscard]] const std::uint64_t* words() const { return words_.data(); }
  [[nodiscard]] std::uint64_t& word(std::size_t at) { return words_[at]; }
  [[nodiscard]] const std::uint64_t& word(std::size_t at) const { return words_[at]; }

  [[nodiscard]] bool test(std::size_t bit) const {
    return ((words_[bit / 64] >> (bit % 64)) & 1) != 0;
  }
  void set(std::size_t bit) { words_[bit / 64] |= mask(bit); }
  void clear() { words_.fill(0); }

  /// The 64 bits from `bit` on, with zeros past the end.
  [[nodiscard]] std::uint64_t word_from(std::size_t bit) const {
    const std::uint64_t high = bit / 64 + 1 < words_.size() ? words_[bit / 64 + 1] : 0;
    return words_[bit / 64] >> (bit % 64) | high << 1 << (63 - bit % 64);
  }
  /// Sets bit `bit` + i for each set bit i of `word`.
  void set_from(std::size_t bit, std::uint64_t word) {
    words_[bit / 64] |= word << (bit % 64);
    if (const std::uint64_t high = word >> 1 >> (63 - bit % 64)) words_[bit / 64 + 1] |= high;
  }

  /// Sets the bit, and says whether this call was the one that did.
  template <Access access>
  bool claim(std::size_t bit) {
    if constexpr (access == Access::shared) {
      const std::atomic_ref word(words_[bit / 64]);
      return (word.load(std::memory_order_relaxed) & mask(bit)) == 0 &&
             (word.fetch_or(mask(bit), std::memory_order_relaxed) & mask(bit)) == 0;
    } else {
      if (test(bit)) return false;
      set(bit);
      return true;
    }
  }

  template <Access access = Access::exclusive>
  void reset(std::size_t bit) {
    if constexpr (access == Access::shared) {
      std::atomic_ref(words_[bit / 64]).fetch_and(~mask(bit), std::memory_order_relaxed);
    } else {
      words_[bit / 64] &= ~mask(bit);
    }
  }

  /// The bits of word `at` that lie in `range`.
  static std::uint64_t within(std::size_t at, Range range) {
    std::uint64_t bits = ~std::uint64_t{0};
    if (range.begin > at * 64) bits <<= range.begin - at * 64;
    if (range.end < at * 64 + 64) bits &= mask(range.end) - 1;
    return bits;
  }

  /// Calls `visit(bit)` for each set bit in `range`, in order.
  template <class Visit>
  void for_each(Range range, Visit visit) const {
    for (std::size_t at = range.begin / 64; at * 64 < range.end; ++at) {
      for_each_bit(words_[at] & within(at, range), at * 64, visit);
    }
  }

 private:
  static std::uint64_t mask(std::size_t bit) { return std::uint64_t{1} << (bit % 64); }

  Buffer<std::uint64_t> words_;
};

/// Numbers the set bits of a bitmap that has stopped changing.
class BitRanks {
 public:
  BitRanks() = default;
  explicit BitRanks(Bitmap bits) : bits_(std::move(bits)), before_(bits_.word_count()) {
    for (std::size_t at = 0; at < before_.size(); ++at) {
      before_[at] = static_cast<std::uint32_t>(count_);
      count_ += ones(bits_.word(at));
    }
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  /// How many set bits come before `bit`.
  [[nodiscard]] std::size_t rank(std::size_t bit) const {
    return before_[bit / 64] + ones(bits_.word(bit / 64) & ((std::uint64_t{1} << (bit % 64)) - 1));
  }

 private:
  static std::size_t ones(std::uint64_t word) {
    return static_cast<std::size_t>(std::popcount(word));
  }

  Bitmap bits_;
  Buffer<std::uint32_t> before_;
  std::size_t count_ = 0;
};

}  // namespace sixhop
