// Trees whose nodes are spread over the ranks. A root is its own parent.
#pragma once

#include "sixhop/engine/owner_query.hpp"

namespace sixhop {

/// Moves each of `items` up its tree for as long as that stays within `mine`. All take one step at
/// a time, without branches, so that their cache misses overlap.
template <class ParentAt>
void climb_locally(Range mine, ParentAt parent_at, std::span<std::uint32_t> items) {
  constexpr std::size_t block = 1024;
  parallel_ranges(items.size(), block, [&](Range range) {
    std::array<std::uint32_t*, block> climbing;
    std::size_t count = 0;
    for (std::uint32_t& item : items.subspan(range.begin, range.size())) {
      climbing[count] = &item;
      count += mine.contains(item) ? 1U : 0U;
    }
    while (count > 0) {
      for (std::uint32_t* const item : std::span(climbing).first(std::exchange(count, 0))) {
        const std::uint32_t child = std::exchange(*item, parent_at(*item - mine.begin));
        climbing[count] = item;
        count += std::size_t{*item != child} & std::size_t{mine.contains(*item)};
      }
    }
  });
}

/// Collective: replaces each of `items` by its root. `parent_at(position)` gives the parent of an
/// item of this rank. It takes a round for each step up through another rank.
template <class ParentAt>
void find_roots(const Comm& comm, const Partition& partition, ParentAt parent_at,
                std::span<std::uint32_t> items) {
  const Range mine = partition.range(comm.rank());
  climb_locally(mine, parent_at, items);
  if (comm.size() == 1) return;

  std::vector<std::uint32_t*> open;
  for (std::uint32_t& item : items) {
    if (!mine.contains(item)) open.push_back(&item);
  }
  while (comm.any(!open.empty())) {
    std::vector<std::uint32_t> asked(open.size());
    std::ranges::transform(open, asked.begin(), [](const std::uint32_t* item) { return *item; });
    std::vector<std::uint32_t> answers(open.size());
    OwnerQuery(comm, partition, asked).answer(parent_at, answers.data());
    climb_locally(mine, parent_at, answers);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < answers.size(); ++at) {
      *open[at] = answers[at];
      open[kept] = open[at];
      kept += std::size_t{answers[at] != asked[at]} & std::size_t{!mine.contains(answers[at])};
    }
    open.resize(kept);
  }
}

}  // namespace sixhop
