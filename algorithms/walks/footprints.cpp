#include "sixhop/algorithms/walks/footprints.hpp"

#include <atomic>

namespace sixhop {
namespace {

void add_one(Count& count) { std::atomic_ref(count).fetch_add(1, std::memory_order_relaxed); }

}  // namespace

Footprints::Footprints(const Graph& graph, bool counts_visits) : comm_(&graph.comm()) {
  if (counts_visits) {
    visits = NodeArray<Count>(graph);
    ends = NodeArray<Count>(graph);
  }
  // A superstep between ranks may be short, and each ends with a pass over these.
  const std::size_t hubs = comm_->size() == 1 ? 1 << 18 : 1 << 12;
  notes_.each([&](Notes& notes) {
    notes.owner_ = this;
    notes.hub_visits_.resize(std::min(visits.size(), hubs));
  });
}

void Footprints::Notes::end(Node node, Count steps, bool early) {
  totals_ += {steps, Count{early}};
  if (!owner_->ends.empty()) add_one(owner_->ends[node]);
}

void Footprints::Notes::count_visits() {
  constexpr std::size_t ahead = 32;
  Count* const counts = owner_->visits.data();
  const bool alone = owner_->notes_.size() == 1;
  const std::size_t count = std::exchange(count_, 0);
  for (std::size_t at = 0; at < count; ++at) {
    __builtin_prefetch(counts + visited_[std::min(at + ahead, count - 1)], 1);
    const Node node = visited_[at];
    // A list that is not full is counted between steps, by one thread.
    if (alone || count < visited_.size()) {
      ++counts[node];
    } else if (node < hub_visits_.size()) {
      ++hub_visits_[node];
      has_hub_visits_ = true;
    } else {
      add_one(counts[node]);
    }
  }
}

Footprints::Totals Footprints::collect(SpreadList<std::uint32_t>* paths) {
  Totals totals;
  std::vector<SpreadList<std::uint32_t>::Row> entries;
  notes_.each([&](Notes& notes) {
    totals += std::exchange(notes.totals_, {});
    notes.count_visits();
    if (std::exchange(notes.has_hub_visits_, false)) {
      for (std::size_t hub = 0; hub < notes.hub_visits_.size(); ++hub) {
        visits[hub] += std::exchange(notes.hub_visits_[hub], 0);
      }
    }
    entries.append_range(notes.path_entries);
    notes.path_entries.clear();
  });
  if (paths != nullptr) paths->store(entries);
  return comm_->sum(totals);
}

}  // namespace sixhop
