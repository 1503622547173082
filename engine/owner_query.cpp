#include "sixhop/engine/owner_query.hpp"

#include <bit>
#include <numeric>

#include "sixhop/engine/sort.hpp"

namespace sixhop {

OwnerQuery::OwnerQuery(const Comm& comm, const Partition& partition,
                       std::span<const std::uint32_t> indices)
    : comm_(&comm), indices_(indices), mine_(partition.range(comm.rank())) {
  for (const std::uint32_t index : comm.size() > 1 ? indices : indices.first(0)) {
    if (!mine_.contains(index) && (asked_.empty() || asked_.back() != index))
      asked_.push_back(index);
  }
  sort_unique(asked_);
  shift_ = std::bit_width(partition.total() / (2 * asked_.size() + 1));
  directory_.resize((partition.total() >> shift_) + 2);
  for (const std::size_t index : asked_) ++directory_[(index >> shift_) + 1];
  std::partial_sum(directory_.begin(), directory_.end(), directory_.begin());

  std::vector<std::vector<std::uint32_t>> asked_of(comm.size());
  for (std::size_t peer = 0; peer < comm.size(); ++peer) {
    asked_of[peer].assign(std::ranges::lower_bound(asked_, partition.range(peer).begin),
                          std::ranges::lower_bound(asked_, partition.range(peer).end));
  }
  asked_here_ = comm.all_to_all(std::move(asked_of));
}

TextList OwnerQuery::answer(const TextList& texts) const {
  std::vector<TextList> replies(asked_here_.size());
  for (std::size_t peer = 0; peer < replies.size(); ++peer) {
    for (const std::uint32_t index : asked_here_[peer]) {
      replies[peer].push_back(texts[index - mine_.begin]);
    }
  }
  TextList joined;
  for (const TextList& reply : TextList::all_to_all(*comm_, std::move(replies))) {
    for (std::size_t at = 0; at < reply.size(); ++at) joined.push_back(reply[at]);
  }
  TextList answers;
  for (const std::uint32_t index : indices_) {
    answers.push_back(mine_.contains(index) ? texts[index - mine_.begin] : joined[place(index)]);
  }
  return answers;
}

}  // namespace sixhop
