// The sequential part of node removal: nodes come back one by one, and their trees are joined.
#pragma once

#include <vector>

#include "sixhop/algorithms/connectivity/removal.hpp"

namespace sixhop {

/// A node goes by the time at which it comes back. This has its parent, and at a root the size.
using TreeCell = std::array<std::uint32_t, 2>;

/// What has come back so far; the same on all ranks.
struct ReplayTotals {
  Count time = 0;
  Count edges = 0;
  Count components = 0;
  Count largest = 0;
  Count largest_root = 0;
  Count sum_of_largest = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & time & edges & components & largest & largest_root & sum_of_largest;
  }
};

/// What one rank's nodes bring back. Each list holds pairs made by `pack`, in order of time.
struct Returns {
  std::vector<std::uint64_t> edges;  ///< a time, and how many edges come back then
  std::vector<std::uint64_t> links;  ///< a time, and a node or an earlier root that it joins
};

/// Collective: brings back the nodes from `totals.time` up to `end`.
void replay(const Graph& graph, Returns returns, Count end, SpreadList<TreeCell>& trees,
            ReplayTotals& totals, const RemovalRows& rows);

}  // namespace sixhop
