#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sixhop/engine/comm.hpp"
#include "sixhop/engine/types.hpp"

namespace sixhop {

/// Which rank has which item, when each has one run of them and the runs are in rank order.
class Partition {
 public:
  Partition() = default;
  /// Rank r has [bounds[r], bounds[r + 1]).
  explicit Partition(std::vector<Index> bounds) : bounds_(std::move(bounds)) {}

  /// Collective: this rank has `count` items.
  static Partition of_counts(const Comm& comm, Count count) {
    std::vector<Index> bounds{0};
    for (const Count part : comm.all_gather(count)) bounds.push_back(bounds.back() + part);
    return Partition(std::move(bounds));
  }

  /// Of `count` groups of `unit` items.
  static Partition even(Count count, std::size_t ranks, Count unit = 1) {
    std::vector<Index> bounds{0};
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      bounds.push_back(even_part(count, rank, ranks).end * unit);
    }
    return Partition(std::move(bounds));
  }

  /// Cuts `count` items between blocks of `block_size`, so that ranks get near-equal `block_work`.
  static Partition balanced(const std::vector<Count>& block_work, Count block_size, Count count,
                            std::size_t ranks) {
    Count total = 0;
    for (const Count work : block_work) total += work;
    std::vector<Index> bounds{0};
    std::size_t block = 0;
    Count done = 0;
    for (std::size_t rank = 0; rank + 1 < ranks; ++rank) {
      const Count goal = even_part(total, rank, ranks).end;
      while (block < block_work.size() && done + block_work[block] / 2 <= goal) {
        done += block_work[block++];
      }
      bounds.push_back(std::min(block * block_size, count));
    }
    bounds.push_back(count);
    return Partition(std::move(bounds));
  }

  [[nodiscard]] Count total() const { return bounds_.back(); }
  [[nodiscard]] Range range(std::size_t rank) const { return {bounds_[rank], bounds_[rank + 1]}; }

  [[nodiscard]] std::size_t owner(Index index) const {
    // A binary search without branches, since owners come in no order that can be predicted.
    std::size_t rank = 0;
    for (std::size_t left = bounds_.size() - 1; left > 1; left -= left / 2) {
      rank += bounds_[rank + left / 2] <= index ? left / 2 : 0;
    }
    return rank;
  }

 private:
  std::vector<Index> bounds_{0};
};

}  // namespace sixhop
