#pragma once

#include <numeric>
#include <tuple>
#include <vector>

#include "sixhop/engine/parallel.hpp"

namespace sixhop {

/// Sorts on all threads by `key(item)`, a tuple whose first member is within `firsts`. Returns
/// where the items with each first member start, and then their end.
template <class T, class Key>
std::vector<std::size_t> sort_by_first(std::vector<T>& items, Range firsts, Key key) {
  std::vector<std::size_t> starts(firsts.size() + 2);
  const auto group = [&](const T& item) { return std::get<0>(key(item)) - firsts.begin; };
  for (const T& item : items) ++starts[group(item) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<T> sorted(items.size());
  for (const T& item : items) sorted[starts[group(item) + 1]++] = item;
  starts.pop_back();
  parallel_ranges(firsts.size(), 16, [&](Range groups) {
    for (std::size_t at = groups.begin; at < groups.end; ++at)
      std::ranges::sort(sorted.data() + starts[at], sorted.data() + starts[at + 1], {}, key);
  });
  items = std::move(sorted);
  return starts;
}

}  // namespace sixhop
