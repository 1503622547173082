// Trees whose nodes are spread over the ranks. A root is its own parent.
#pragma once

#include "sixhop/engine/owner_query.hpp"

namespace sixhop {

/// Collective: replaces each of `items` by its root. `parent_at(position)` gives the parent of an
/// item of this rank. It takes a round for each change of rank on the way.
template <class ParentAt>
void find_roots(const Comm& comm, const Partition& partition, ParentAt parent_at,
                std::span<std::uint32_t> items) {
  const Range mine = partition.range(comm.rank());
  // Answers with whether the item that it gets to is known to be a root.
  const auto climb = [&](std::size_t position) {
    auto item = static_cast<std::uint32_t>(mine.begin + position);
    while (mine.contains(item)) {
      const std::uint32_t parent = parent_at(item - mine.begin);
      if (parent == item) return std::pair(item, true);
      item = parent;
    }
    return std::pair(item, false);
  };
  parallel_ranges(items.size(), 2048, [&](Range range) {
    for (std::uint32_t& item : items.subspan(range.begin, range.size())) {
      if (mine.contains(item)) item = climb(item - mine.begin).first;
    }
  });
  if (comm.size() == 1) return;

  std::vector<std::uint32_t*> open;
  for (std::uint32_t& item : items) {
    if (!mine.contains(item)) open.push_back(&item);
  }
  while (comm.any(!open.empty())) {
    std::vector<std::uint32_t> asked(open.size());
    std::ranges::transform(open, asked.begin(), [](const std::uint32_t* item) { return *item; });
    std::vector<std::pair<std::uint32_t, bool>> answers(open.size());
    OwnerQuery(comm, partition, asked).answer(climb, answers.data());
    std::size_t kept = 0;
    for (std::size_t at = 0; at < answers.size(); ++at) {
      *open[at] = answers[at].first;
      if (!answers[at].second) open[kept++] = open[at];
    }
    open.resize(kept);
  }
}

}  // namespace sixhop
