#include "sixhop/algorithms/structure/earlier_lists.hpp"

#include <atomic>

#include "sixhop/engine/ranking.hpp"
#include "sixhop/engine/reduce.hpp"

namespace sixhop {

EarlierLists::EarlierLists(const Graph& graph, const bool* flags)
    : graph_(&graph), places_(graph.visible()), lists_(graph.visible()) {
  const Adjacency& adjacency = graph.adjacency(Side::out);
  const bool needs_sorting = !assign_places(flags != nullptr ? 1 : 0);
  entries_ = Buffer<std::uint32_t>(std::min(adjacency.arc_count(), graph.facts().edges) +
                                   graph.linked() + 64);
  const Adjacency::Runs runs(adjacency, graph.linked());
  PerThread<std::vector<std::uint32_t>> drafts;
  parallel_tasks(runs.size(), [&](std::size_t run) {
    list_run(runs[run], flags, needs_sorting, drafts.mine());
  });
}

bool EarlierLists::assign_places(unsigned shift) {
  const Graph& graph = *graph_;
  const auto degree = [&](Node node) { return static_cast<double>(graph.out_degree(node)); };
  const auto arcs = static_cast<double>(graph.arc_count());
  // Where degrees are alike, any order will do, and that of the ids costs nothing.
  const bool is_even =
      max_over_nodes(graph, degree) <= 4 * arcs / static_cast<double>(graph.node_count());
  const auto index = [&](Node node) { return static_cast<std::uint32_t>(graph.index(node)); };
  if (is_even) {
    for_each_node(graph, [&](Node node) { places_[node] = index(node) << shift; });
  } else {
    const Ranking order = rank_nodes(graph, [&](Node node) { return -degree(node); }, index);
    parallel_for(graph.owned(),
                 [&](std::size_t at) { places_[order.nodes[at]] = order.places[at] << shift; });
  }
  graph.halo().share(graph.comm(), graph.halo().out, places_.data());
  return is_even;
}

void EarlierLists::list_run(Range nodes, const bool* flags, bool needs_sorting,
                            std::vector<std::uint32_t>& draft) {
  const Adjacency& adjacency = graph_->adjacency(Side::out);
  const Node* const targets = adjacency.targets.data();
  const std::uint32_t* const places = places_.data();
  const std::size_t most =
      adjacency.offsets[nodes.end] - adjacency.offsets[nodes.begin] + nodes.size();
  draft.resize(std::max(draft.size(), most + 1));
  std::vector<std::size_t> starts;
  starts.reserve(nodes.size());
  std::uint32_t* next = draft.data();
  for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
    std::uint32_t* const first = ++next;
    const std::uint32_t own = places[node];
    const Range arcs = adjacency.arcs(node);
    for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
      __builtin_prefetch(places + targets[arc + 48]);
      const std::uint32_t place = places[targets[arc]];
      *next = place + (flags != nullptr && flags[arc] ? 1 : 0);
      next += place < own ? 1 : 0;
    }
    if (needs_sorting && next - first > 1) sort_numbers(std::span(first, next));
    first[-1] = static_cast<std::uint32_t>(next - first);
    starts.push_back(static_cast<std::size_t>(first - 1 - draft.data()));
  }
  const auto size = static_cast<Count>(next - draft.data());
  std::uint32_t* const home = entries_.data() + std::atomic_ref(used_).fetch_add(size);
  std::copy(draft.data(), next, home);
  for (std::size_t at = 0; at < nodes.size(); ++at) lists_[nodes.begin + at] = home + starts[at];
}

std::uint32_t EarlierLists::shares_needed() const {
  const Comm& comm = graph_->comm();
  const std::vector<Node>& mirrored = graph_->halo().mirrored;
  const Count sent = comm.sum(parallel_sum(
      mirrored.size(), [&](std::size_t at) { return earlier(mirrored[at]).size() + 1; }));
  const Count room = std::max(graph_->arc_count(), comm.size() << 20);
  return static_cast<std::uint32_t>(std::bit_ceil(divide_up(sent, room)));
}

void EarlierLists::invite(Share share) {
  const Halo& halo = graph_->halo();
  guests_.assign(halo.out.size(), {});
  parallel_tasks(guests_.size(), [&](std::size_t peer) {
    const Range mirrors = halo.out[peer].mirrors;
    const std::span nodes = std::span(halo.mirrored).subspan(mirrors.begin, mirrors.size());
    std::size_t size = 0;
    for (const Node node : nodes) size += share.has(places_[node]) ? 1 + *lists_[node] : 0;
    guests_[peer].reserve(size);
    for (const Node node : nodes) {
      if (!share.has(places_[node])) continue;
      guests_[peer].insert(guests_[peer].end(), lists_[node], lists_[node] + 1 + *lists_[node]);
    }
  });
  guests_ = graph_->comm().all_to_all(std::move(guests_));
  parallel_tasks(guests_.size(), [&](std::size_t peer) {
    const std::uint32_t* next = guests_[peer].data();
    const Range ghosts = halo.out[peer].ghosts;
    for (auto ghost = static_cast<Node>(ghosts.begin); ghost < ghosts.end; ++ghost) {
      if (!share.has(places_[ghost])) continue;
      lists_[ghost] = next;
      next += earlier(ghost).size() + 1;
    }
  });
}

}  // namespace sixhop
