#include "sixhop/engine/owner_query.hpp"

#include "sixhop/engine/sort.hpp"

namespace sixhop {

OwnerQuery::OwnerQuery(const Comm& comm, const Partition& partition,
                       std::span<const std::uint32_t> indices)
    : comm_(&comm),
      partition_(&partition),
      indices_(indices),
      mine_(partition.range(comm.rank())),
      asked_of_(comm.size()) {
  for (const std::uint32_t index : comm.size() > 1 ? indices : indices.first(0)) {
    if (mine_.contains(index)) continue;
    std::vector<std::uint32_t>& asked = asked_of_[partition.owner(index)];
    if (asked.empty() || asked.back() != index) asked.push_back(index);
  }
  parallel_tasks(comm.size(), [&](std::size_t peer) { sort_unique(asked_of_[peer]); });
  asked_here_ = comm.all_to_all(asked_of_);
}

OwnerQuery::Reply OwnerQuery::find_reply(std::uint32_t index) const {
  const std::size_t owner = partition_->owner(index);
  const std::vector<std::uint32_t>& asked = asked_of_[owner];
  return {owner, static_cast<std::size_t>(std::ranges::lower_bound(asked, index) - asked.begin())};
}

TextList OwnerQuery::answer(const TextList& texts) const {
  std::vector<TextList> replies(asked_here_.size());
  for (std::size_t peer = 0; peer < replies.size(); ++peer) {
    for (const std::uint32_t index : asked_here_[peer]) {
      replies[peer].push_back(texts[index - mine_.begin]);
    }
  }
  replies = TextList::all_to_all(*comm_, std::move(replies));
  TextList answers;
  for (const std::uint32_t index : indices_) {
    if (mine_.contains(index)) {
      answers.push_back(texts[index - mine_.begin]);
    } else {
      const Reply reply = find_reply(index);
      answers.push_back(replies[reply.owner][reply.at]);
    }
  }
  return answers;
}

}  // namespace sixhop
