#include "sixhop/algorithms/structure/triangles.hpp"

#include <atomic>

#include "sixhop/algorithms/structure/earlier_lists.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// One thread's search for the triangles whose middle nodes it is given.
///
/// Most matches are with the first few hubs, where a branch could not be predicted, so those have
/// a counter each that every scan adds to. Matches with other nodes are rare, and are found through
/// a small table that stays in the cache.
template <bool has_flags>
class TriangleFinder {
 public:
  void search(const Graph& graph, const EarlierLists& lists, EarlierLists::Share share, Range nodes,
              Count* counts) {
    adjacency_ = &graph.adjacency(Side::out);
    lists_ = &lists;
    counts_ = counts;
    for (auto first = static_cast<Node>(nodes.begin); first < nodes.end;) {
      const Node end = gather(first, static_cast<Node>(nodes.end), share);
      for (Node middle = first; middle < end; ++middle) {
        const Range later{ends_[middle - first], ends_[middle - first + 1]};
        if (later.size() > 0) search_at(middle, later);
      }
      first = end;
    }
  }

 private:
  static constexpr std::uint32_t hubs = has_flags ? 0 : 1 << 16;
  static constexpr std::uint32_t table_size = 1 << 13;
  static constexpr std::uint16_t several = 0xffff;
  static constexpr std::size_t ahead = 16;

  static std::uint32_t place_in(std::uint32_t entry) { return has_flags ? entry & ~1U : entry; }
  static Count worth(std::uint32_t entry) { return has_flags ? 1 + (entry & 1) : 1; }
  std::uint16_t& slot(std::uint32_t entry) {
    return table_[(has_flags ? entry / 2 : entry) % table_size];
  }

  /// Lists the later neighbours of some nodes from `first` on, so that their lists can be fetched
  /// well ahead. Returns where it stopped.
  Node gather(Node first, Node end, EarlierLists::Share share) {
    const Node* const targets = adjacency_->targets.data();
    const std::uint32_t* const places = lists_->places();
    const std::uint32_t* const* const lists = lists_->lists();
    ends_.assign(1, 0);
    std::size_t count = 0;
    for (; first < end && count < 2048; ++first) {
      const std::uint32_t own = places[first];
      const Range arcs = *lists[first] == 0 ? Range{} : adjacency_->arcs(first);
      if (later_.size() <= count + arcs.size()) later_.resize(2 * (count + arcs.size()) + 1);
      Node* const later = later_.data();
      for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
        __builtin_prefetch(places + targets[arc + 48]);
        const std::uint32_t place = places[later[count] = targets[arc]];
        count += static_cast<std::size_t>(place > own) & static_cast<std::size_t>(share.has(place));
      }
      ends_.push_back(count);
    }
    later_lists_.resize(count + ahead);
    std::fill_n(&later_lists_[count], ahead, lists[0]);
    for (std::size_t at = 0; at < count; ++at) {
      __builtin_prefetch(static_cast<const void*>(lists + later_[std::min(at + 32, count)]));
      later_lists_[at] = lists[later_[at]];
    }
    return first;
  }

  void search_at(Node middle, Range later) {
    const std::uint32_t own = lists_->places()[middle];
    earlier_ = lists_->earlier(middle);
    if (!has_flags && earlier_.size() <= 2 && !shares_a_neighbour(own, later)) return;
    mark();
    std::uint32_t* const counters = counters_.data();
    const std::uint32_t hubs_end = std::min(hubs, own);
    found_ = 0;
    for (std::size_t at = later.begin; at < later.end; ++at) {
      fetch_after(at);
      const std::uint32_t* const first = later_lists_[at] + 1;
      const std::uint32_t* const last = first + first[-1] - 1;
      const std::uint32_t* next = first;
      const std::uint32_t* closing = next;  // the middle node's own entry
      while (has_flags && *closing < own) ++closing;
      // The low bit of a counter is its mark.
      std::uint32_t marks = 0;
      for (; next + 3 < last && next[3] < hubs_end; next += 4) {
        for (const std::uint32_t hub : {next[0], next[1], next[2], next[3]})
          marks += (counters[hub] += 2) & 1;
      }
      std::uint32_t entry = *next;
      for (; entry < hubs_end; entry = *++next) marks += (counters[entry] += 2) & 1;
      Count matches = marks;
      found_ += matches;
      for (; entry < own; entry = *++next) {
        if (slot(entry) != 0) [[unlikely]]
          matches += try_match(entry, *closing);
      }
      reach_ = std::max(static_cast<std::uint32_t>(next - first), reach_ - reach_ / 8);
      if (matches > 0) add(later_[at], matches);
    }
    if (found_ > 0) credit(middle);
    for (const std::uint32_t entry : earlier_) {
      if (entry < hubs) {
        counters[entry] = 0;
      } else {
        slot(entry) = 0;
      }
    }
  }

  /// For one or two earlier neighbours, as on roads, comparing costs less than marking.
  [[nodiscard]] bool shares_a_neighbour(std::uint32_t own, Range later) const {
    for (std::size_t at = later.begin; at < later.end; ++at) {
      __builtin_prefetch(later_lists_[at + ahead]);
      for (const std::uint32_t* next = later_lists_[at] + 1; *next < own; ++next) {
        if (*next == earlier_.front() || *next == earlier_.back()) return true;
      }
    }
    return false;
  }

  /// Asks for the heads of the lists far ahead, and for as much of a nearer one as recent scans
  /// took.
  /// Unless it is inlined, GCC drops it for having no effect.
  [[gnu::always_inline]] void fetch_after(std::size_t at) const {
    __builtin_prefetch(later_lists_[at + ahead]);
    __builtin_prefetch(later_lists_[at + ahead] + 15);
    if (reach_ < 48) return;
    const std::uint32_t* const soon = later_lists_[at + 3];
    for (std::uint32_t done = 32; done < std::min(*soon + 16, reach_); done += 32) {
      __builtin_prefetch(soon + done - 1);
      __builtin_prefetch(soon + done + 15);
    }
    __builtin_prefetch(counts_ + later_[std::min(at + 3, later_.size() - 1)], 1);
  }

  void mark() {
    matches_.assign(earlier_.size(), 0);
    for (std::size_t at = 0; at < earlier_.size(); ++at) {
      const std::uint32_t entry = earlier_[at];
      if (entry < hubs) {
        counters_[entry] = 1;
      } else {
        slot(entry) =
            slot(entry) != 0 || at + 1 >= several ? several : static_cast<std::uint16_t>(at + 1);
      }
    }
  }

  /// Where `place` is among the middle node's earlier neighbours, or would be.
  std::size_t find(std::uint32_t place) {
    if (const std::uint16_t hint = slot(place); hint != several) return hint - 1U;
    return static_cast<std::size_t>(std::lower_bound(earlier_.begin(), earlier_.end() - 1, place) -
                                    earlier_.begin());
  }

  /// Returns what the triangle, if it is one, counts for at the last node.
  Count try_match(std::uint32_t entry, std::uint32_t closing) {
    const std::size_t at = find(place_in(entry));
    if (place_in(earlier_[at]) != place_in(entry)) return 0;
    found_ += worth(entry);
    matches_[at] += worth(closing);
    return worth(earlier_[at]);
  }

  void credit(Node middle) {
    add(middle, found_);

    const std::uint32_t* const places = lists_->places();
    const std::uint32_t own = places[middle];
    for (const Node other : adjacency_->neighbours(middle)) {
      const std::uint32_t place = places[other];
      if (place >= own) continue;
      const Count matches = place < hubs ? counters_[place] / 2 : matches_[find(place)];
      if (matches > 0) add(other, matches);
    }
  }

  void add(Node node, Count triangles) {
    std::atomic_ref(counts_[node]).fetch_add(triangles, std::memory_order_relaxed);
  }

  const Adjacency* adjacency_ = nullptr;
  const EarlierLists* lists_ = nullptr;
  Count* counts_ = nullptr;
  std::vector<Node> later_;
  std::vector<const std::uint32_t*> later_lists_;
  std::vector<std::size_t> ends_;

  std::span<const std::uint32_t> earlier_;
  std::vector<std::uint32_t> counters_ = std::vector<std::uint32_t>(hubs);
  /// One more than a position in `earlier_`, or `several`.
  std::array<std::uint16_t, table_size> table_{};
  std::vector<Count> matches_;  ///< by position in `earlier_`
  Count found_ = 0;
  std::uint32_t reach_ = 0;
};

template <bool has_flags>
NodeArray<Count> count_with(const Graph& graph, const bool* flags) {
  if (graph.directed()) throw std::logic_error("triangles need an undirected graph");
  const auto mean_degree =
      static_cast<double>(graph.arc_count()) / static_cast<double>(graph.node_count());
  graph.require_memory("counting triangles", 24 + mean_degree * (graph.comm().size() > 1 ? 6 : 2),
                       20);
  EarlierLists lists(graph, flags);
  auto counts = NodeArray<Count>::with_ghosts(graph);
  // Small graphs take two steps, so that they go the way that large ones do.
  EarlierLists::Share share{0, graph.facts().edges < 1 << 16 ? 2 : lists.shares_needed()};
  const Adjacency::Runs runs(graph.adjacency(Side::out), graph.linked());
  PerThread<TriangleFinder<has_flags>> finders;

  Supersteps steps(graph, "triangles");
  steps.keep("triangles", counts);
  steps.keep("share", share.number);
  steps.keep("shares", share.count);
  steps.run([&] {
    lists.invite(share);
    parallel_tasks(runs.size(), [&](std::size_t run) {
      finders.mine().search(graph, lists, share, runs[run], counts.data());
    });
    std::vector<Node> ghosts;
    for (Node ghost = graph.owned(); ghost < graph.visible(); ++ghost) {
      if (counts[ghost] > 0) ghosts.push_back(ghost);
    }
    send_to_owners<Count>(
        graph, Side::out, ghosts, [&](Node ghost) { return std::exchange(counts[ghost], 0); },
        [&](Node node, Count more) { counts[node] += more; });
    steps.set_progress(static_cast<double>(share.number + 1) / share.count);
    return ++share.number < share.count;
  });
  return counts;
}

}  // namespace

NodeArray<Count> count_triangles(const Graph& graph) { return count_with<false>(graph, nullptr); }

NodeArray<Count> count_triangles(const Graph& graph, const Buffer<bool>& doubled) {
  if (graph.node_count() > max_nodes / 2)
    throw bad_input("to count arcs, a graph may have up to {} nodes", max_nodes / 2);
  return count_with<true>(graph, doubled.data());
}

}  // namespace sixhop
