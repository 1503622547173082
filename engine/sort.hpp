// Sorting within one thread, on the widest vector instructions that the host has.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sixhop {

void sort_numbers(std::span<std::uint32_t> values);
void sort_numbers(std::span<std::uint64_t> values);
void sort_numbers(std::span<__uint128_t> values);

/// Sorts `values` and drops the repeats.
template <class T>
void sort_unique(std::vector<T>& values) {
  sort_numbers(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Two numbers as one, which sorts by `high` first.
constexpr std::uint64_t pack(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}
constexpr std::uint32_t high_half(std::uint64_t pair) {
  return static_cast<std::uint32_t>(pair >> 32);
}
constexpr std::uint32_t low_half(std::uint64_t pair) { return static_cast<std::uint32_t>(pair); }

/// How many values past the end of its input `sort_unique` may read.
inline constexpr std::size_t sort_overread = 64;

/// Writes the distinct `values` to `sorted` in order, and returns how many there are. It may
/// reorder `values`. `sorted` needs room for all of them, and must not overlap them.
std::size_t sort_unique(std::span<std::uint32_t> values, std::uint32_t* sorted);

}  // namespace sixhop
