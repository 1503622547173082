// Sorting within one thread, on the widest vector instructions that the host has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sixhop {

void sort_numbers(std::span<std::uint32_t> values);
void sort_numbers(std::span<std::uint64_t> values);

/// How many values past the end of its input `sort_unique` may read.
inline constexpr std::size_t sort_overread = 64;

/// Writes the distinct `values` to `sorted` in order, and returns how many there are. It may
/// reorder `values`. `sorted` needs room for all of them, and must not overlap them.
std::size_t sort_unique(std::span<std::uint32_t> values, std::uint32_t* sorted);

}  // namespace sixhop
