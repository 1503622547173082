#pragma once

#include <span>
#include <vector>

#include "sixhop/engine/buffer.hpp"
#include "sixhop/engine/partition.hpp"
#include "sixhop/engine/text_list.hpp"

namespace sixhop {

/// Asks about items that any rank may own. A rank asks once about each, however often it lists it.
/// All calls are collective.
class OwnerQuery {
 public:
  /// `indices` must outlive the query.
  OwnerQuery(const Comm& comm, const Partition& partition, std::span<const std::uint32_t> indices);

  /// Sets `answers[i]` to what `value_at(position)` gives on the owner of `indices[i]`.
  template <class ValueAt, class T>
  void answer(ValueAt value_at, T* answers) const {
    std::vector<std::vector<T>> replies(asked_here_.size());
    for (std::size_t peer = 0; peer < replies.size(); ++peer) {
      replies[peer].resize(asked_here_[peer].size());
      parallel_for(replies[peer].size(), [&](std::size_t at) {
        replies[peer][at] = value_at(asked_here_[peer][at] - mine_.begin);
      });
    }
    const std::vector<T> joined = comm_->exchange_joined(std::move(replies));
    parallel_for(indices_.size(), [&](std::size_t at) {
      const std::uint32_t index = indices_[at];
      answers[at] = mine_.contains(index) ? value_at(index - mine_.begin) : joined[place(index)];
    });
  }

  /// The text of each index, given those of this rank's items.
  [[nodiscard]] TextList answer(const TextList& texts) const;

 private:
  /// Where `index` is in `asked_`.
  [[nodiscard]] std::size_t place(std::size_t index) const {
    const std::uint32_t* const first = asked_.data() + directory_[index >> shift_];
    const std::uint32_t* const last = asked_.data() + directory_[(index >> shift_) + 1];
    return static_cast<std::size_t>(std::lower_bound(first, last - 1, index) - asked_.data());
  }

  const Comm* comm_;
  std::span<const std::uint32_t> indices_;
  Range mine_;
  std::vector<std::uint32_t> asked_;  ///< of other ranks, ascending
  /// Where each value of an index's high bits starts in `asked_`, so that searches are short.
  std::vector<std::uint32_t> directory_;
  int shift_ = 0;
  std::vector<std::vector<std::uint32_t>> asked_here_;
};

}  // namespace sixhop
