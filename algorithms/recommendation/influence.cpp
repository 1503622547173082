#include "sixhop/algorithms/recommendation/influence.hpp"

#include <cmath>

namespace sixhop {
namespace {

Exposure damped(Exposure sums) {
  for (float& sum : sums) sum = sum > 0 ? std::log1p(sum) : 0;
  return sums;
}

}  // namespace

Influence::Influence(const Ratings& ratings)
    : ratings_(&ratings),
      users_(&ratings.users),
      uses_(*users_, [&](std::size_t at) { return ratings.events_at(at).size(); }),
      indices_(users_->visible_indices()),
      counts_(NodeArray<std::uint32_t>::with_ghosts(*users_)) {
  for_each_node(*users_, [&](Node user) {
    const std::span<const Ratings::Event> events = ratings.events_at(users_->position(user));
    counts_[user] = static_cast<std::uint32_t>(events.size());
    std::ranges::transform(events, uses_.own(users_->position(user)).begin(),
                           [](const Ratings::Event& event) { return Use{event.item, event.time}; });
  });
  const Comm& comm = users_->comm();
  users_->halo().share(comm, users_->halo().out, counts_.data());
  double first = infinity;
  present_ = -infinity;
  for (const Ratings::Event& event : ratings.events) {
    first = std::min(first, event.time);
    present_ = std::max(present_, event.time);
  }
  present_ = comm.max(present_);
  span_ = present_ - comm.min(first);
  if (span_ == 0) throw bad_input("influence needs an order of events, but all have one time");
}

Exposure Influence::decayed(double age) const {
  double share = std::exp2(-age / span_);
  Exposure shares;
  for (float& one : shares) {
    one = static_cast<float>(share);
    // Numbers near the least float would slow down all that uses them.
    share = share > 1e-3 ? share * share * share * share : 0;
  }
  return shares;
}

void Influence::with_friends(std::span<const Node> users,
                             absl::FunctionRef<void(std::size_t)> visit) {
  const Adjacency& friends = users_->adjacency(Side::out);
  const auto events_abroad = [&](std::size_t at) {
    Count events = 0;
    for (const Node other : friends.neighbours(users[at]))
      events += other >= users_->owned() ? counts_[other] + 1 : 0;
    return events;
  };
  in_rounds(users_->comm(), users.size(), events_abroad, [&](Range run) {
    std::vector<std::uint32_t> wanted;
    for (const Node user : users.subspan(run.begin, run.size())) {
      for (const Node other : friends.neighbours(user)) {
        if (other >= users_->owned()) wanted.push_back(indices_[other]);
      }
    }
    uses_.fetch(std::move(wanted));
    parallel_ranges(run.size(), 16, [&](Range part) {
      for (std::size_t at = part.begin; at < part.end; ++at) visit(run.begin + at);
    });
  });
}

std::vector<Exposure> Influence::at_events() {
  std::vector<Exposure> exposures(ratings_->events.size());
  std::vector<Node> users(users_->linked());
  std::ranges::iota(users, 0);
  with_friends(users, [&](std::size_t place) {
    const Node user = users[place];
    const std::span<const Use> own = uses_[indices_[user]];
    const std::span sums(exposures.data() + ratings_->starts[users_->position(user)], own.size());
    for (const Node other : users_->adjacency(Side::out).neighbours(user)) {
      const std::span<const Use> theirs = uses_[indices_[other]];
      intersect(own, theirs, std::mem_fn(&Use::item), [&](std::size_t at, std::size_t there) {
        const std::uint32_t item = own[at].item;
        for (; at < own.size() && own[at].item == item; ++at) {
          for (const Use& use : theirs.subspan(there)) {
            if (use.item != item || use.time >= own[at].time) break;
            sums[at] += decayed(own[at].time - use.time);
          }
        }
      });
    }
    std::ranges::transform(sums, sums.begin(), damped);
  });
  return exposures;
}

void Influence::at_present(Node user,
                           absl::FunctionRef<void(std::uint32_t, const Exposure&)> take) {
  const std::span<const Node> friends = users_->adjacency(Side::out).neighbours(user);
  Count events = 0;
  for (const Node other : friends) events += counts_[other];
  SumsByKey<Exposure>& sums = sums_.mine();
  sums.start(std::min(events, ratings_->items.node_count()));
  for (const Node other : friends) {
    for (const Use& use : uses_[indices_[other]]) sums[use.item] += decayed(present_ - use.time);
  }
  for (const auto& entry : sums.entries()) take(entry.key, damped(entry.value));
}

}  // namespace sixhop
