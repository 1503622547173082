#include "sixhop/engine/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>

#include "sixhop/engine/instructions.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sixhop/engine/sort.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sixhop::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A value's place is the number of smaller ones. That is quadratic, but has no branch to
// mispredict, and most adjacency lists are short. Equal values share a place and leave a gap.
template <std::size_t vectors>
HWY_INLINE void count_smaller(const std::uint32_t* values, std::size_t size, std::size_t first,
                              std::uint32_t* places) {
  const hn::CappedTag<std::uint32_t, 16> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto low = hn::LoadU(tag, values + first);
  const auto high = hn::LoadU(tag, values + first + (vectors - 1) * lanes);
  auto low_places = hn::Zero(tag);
  auto high_places = hn::Zero(tag);
  for (std::size_t at = 0; at < size; ++at) {
    const auto other = hn::Set(tag, values[at]);
    low_places = hn::Sub(low_places, hn::VecFromMask(tag, hn::Lt(other, low)));
    if constexpr (vectors == 2) {
      high_places = hn::Sub(high_places, hn::VecFromMask(tag, hn::Lt(other, high)));
    }
  }
  hn::StoreU(low_places, tag, places + first);
  if constexpr (vectors == 2) hn::StoreU(high_places, tag, places + first + lanes);
}

std::size_t sort_unique_short(const std::uint32_t* values, std::size_t size,
                              std::uint32_t* sorted) {
  const std::size_t lanes = hn::Lanes(hn::CappedTag<std::uint32_t, 16>());
  std::array<std::uint32_t, 2 * sort_overread> places;
  if (size <= lanes) {
    count_smaller<1>(values, size, 0, places.data());
  } else {
    for (std::size_t first = 0; first < size; first += 2 * lanes) {
      count_smaller<2>(values, size, first, places.data());
    }
  }
  std::uint64_t taken = 0;
  for (std::size_t at = 0; at < size; ++at) {
    sorted[places[at]] = values[at];
    taken |= std::uint64_t{1} << places[at];
  }
  if (hwy::PopCount(taken) == size) return size;
  std::size_t distinct = 0;
  for (; taken != 0; taken &= taken - 1) {
    sorted[distinct++] = sorted[hwy::Num0BitsBelowLS1Bit_Nonzero64(taken)];
  }
  return distinct;
}

}  // namespace sixhop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sixhop {
namespace {

HWY_EXPORT(sort_unique_short);

#ifdef __x86_64__
/// Highway makes its own choice, which would pass over SIXHOP_BASELINE.
[[gnu::constructor]] void keep_to_allowed_instructions() {
  if (!has_avx2()) hwy::DisableTargets(HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL);
}
#endif

template <class T>
void sort_any(std::span<T> values) {
  thread_local const hwy::Sorter sorter;
  if (values.size() <= 8) {
    std::ranges::sort(values);
  } else if (!std::ranges::is_sorted(values)) {
    using Sortable = std::conditional_t<sizeof(T) == 16, hwy::uint128_t, T>;
    sorter(reinterpret_cast<Sortable*>(values.data()), values.size(), hwy::SortAscending());
  }
}

}  // namespace

void sort_numbers(std::span<std::uint32_t> values) { sort_any(values); }
void sort_numbers(std::span<std::uint64_t> values) { sort_any(values); }
void sort_numbers(std::span<__uint128_t> values) { sort_any(values); }

std::size_t sort_unique(std::span<std::uint32_t> values, std::uint32_t* sorted) {
  if (values.size() <= 1) {
    if (!values.empty()) *sorted = values[0];
    return values.size();
  }
  if (values.size() <= sort_overread) {
    return HWY_DYNAMIC_DISPATCH(sort_unique_short)(values.data(), values.size(), sorted);
  }
  sort_numbers(values);
  std::size_t last = 0;
  sorted[0] = values[0];
  for (std::size_t at = 1; at < values.size(); ++at) {
    last += values[at] != values[at - 1] ? 1U : 0U;
    sorted[last] = values[at];
  }
  return last + 1;
}

}  // namespace sixhop
#endif
