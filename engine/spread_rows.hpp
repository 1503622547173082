// A list for each node, such as its neighbours, that any rank can read in rounds of bounded size.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/engine/sort.hpp"

namespace sixhop {

/// Collective: calls `body(Range)` over [0, count) in runs of bounded `cost(item)`. A rank that has
/// finished gets empty runs until all have, so that `body` may communicate.
template <class Cost, class Body>
void in_rounds(const Comm& comm, std::size_t count, Cost cost, Body body) {
  constexpr Count round_cost = Count{1} << 22;
  for (Range run; comm.any(run.end < count); run.begin = run.end) {
    for (Count spent = 0; run.end < count && spent < round_cost; ++run.end) spent += cost(run.end);
    body(run);
  }
}

template <class T>
class SpreadRows {
 public:
  /// Makes a row of `length(position)` zeros for each owned node.
  template <class Length>
  SpreadRows(const Graph& graph, Length length)
      : graph_(&graph), starts_(graph.owned() + std::size_t{1}) {
    parallel_for(graph.owned(), [&](std::size_t at) { starts_[at + 1] = length(at); });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_ = Buffer<T>(starts_[graph.owned()]);
  }

  [[nodiscard]] std::span<T> own(std::size_t position) {
    return {items_.data() + starts_[position], items_.data() + starts_[position + 1]};
  }

  /// Collective: gets the rows of these global indices, in place of those that it got before.
  void fetch(std::vector<std::uint32_t> indices) {
    const Comm& comm = graph_->comm();
    if (comm.size() == 1) return;
    std::erase_if(indices, [&](std::uint32_t index) { return graph_->indices().contains(index); });
    sort_unique(indices);
    std::vector<std::vector<std::uint32_t>> asked(comm.size());
    for (const std::uint32_t index : indices)
      asked[graph_->partition().owner(index)].push_back(index);
    asked = comm.all_to_all(std::move(asked));
    replies_.assign(comm.size(), {});
    std::vector<std::vector<Count>> lengths(comm.size());
    parallel_tasks(comm.size(), [&](std::size_t peer) {
      for (const std::uint32_t index : asked[peer]) {
        const std::span<const T> row = own(index - graph_->indices().begin);
        lengths[peer].push_back(row.size());
        replies_[peer].insert(replies_[peer].end(), row.begin(), row.end());
      }
    });
    lengths = comm.all_to_all(std::move(lengths));
    replies_ = comm.all_to_all(std::move(replies_));
    fetched_ = std::move(indices);
    fetched_rows_.clear();
    for (std::size_t peer = 0; peer < comm.size(); ++peer) {
      const T* next = replies_[peer].data();
      for (const Count length : lengths[peer])
        fetched_rows_.emplace_back(std::exchange(next, next + length), length);
    }
  }

  /// The row of a global index that this rank owns or has fetched.
  std::span<const T> operator[](Index index) {
    if (graph_->indices().contains(index)) return own(index - graph_->indices().begin);
    return fetched_rows_[static_cast<std::size_t>(std::ranges::lower_bound(fetched_, index) -
                                                  fetched_.begin())];
  }

 private:
  const Graph* graph_;
  Buffer<Count> starts_;
  Buffer<T> items_;
  std::vector<std::uint32_t> fetched_;
  std::vector<std::span<const T>> fetched_rows_;
  std::vector<std::vector<T>> replies_;
};

/// Calls `match(place in left, place in right)` for the first item of each key that two lists
/// share. Both are in the order of `key(item)`. The time goes by the shorter list.
template <class T, class Key, class Match>
void intersect(std::span<const T> left, std::span<const T> right, Key key, Match match) {
  const auto skip_to = [&](std::span<const T> list, std::size_t at, auto wanted) {
    std::size_t step = 1;
    for (; at + step < list.size() && key(list[at + step]) < wanted; step *= 2) at += step;
    const std::span rest = list.subspan(at, std::min(step, list.size() - at));
    return at +
           static_cast<std::size_t>(std::ranges::lower_bound(rest, wanted, {}, key) - rest.begin());
  };
  for (std::size_t one = 0, other = 0; one < left.size() && other < right.size();) {
    if (key(left[one]) < key(right[other])) {
      one = skip_to(left, one, key(right[other]));
    } else if (key(right[other]) < key(left[one])) {
      other = skip_to(right, other, key(left[one]));
    } else {
      match(one, other);
      one = skip_to(left, one, key(left[one]) + 1);
    }
  }
}

}  // namespace sixhop
