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
    replies = comm_->all_to_all(std::move(replies));
    parallel_for(indices_.size(), [&](std::size_t at) {
      if (mine_.contains(indices_[at])) {
        answers[at] = value_at(indices_[at] - mine_.begin);
      } else {
        const Reply reply = find_reply(indices_[at]);
        answers[at] = replies[reply.owner][reply.at];
      }
    });
  }

  /// The text of each index, given those of this rank's items.
  [[nodiscard]] TextList answer(const TextList& texts) const;

 private:
  struct Reply {
    std::size_t owner;
    std::size_t at;
  };

  [[nodiscard]] Reply find_reply(std::uint32_t index) const;

  const Comm* comm_;
  const Partition* partition_;
  std::span<const std::uint32_t> indices_;
  Range mine_;
  std::vector<std::vector<std::uint32_t>> asked_of_;  ///< by rank, ascending
  std::vector<std::vector<std::uint32_t>> asked_here_;
};

}  // namespace sixhop
