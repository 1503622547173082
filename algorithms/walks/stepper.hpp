#pragma once

#include "sixhop/algorithms/walks/verdict.hpp"
#include "sixhop/algorithms/walks/walker_pool.hpp"

namespace sixhop {

/// How a walker in transit names its node to the owner.
enum Lane : std::uint8_t { by_ghost, by_start, by_index };

/// One thread's inner loop. A step is two cache misses, one for the node and one for its arc. So
/// many walkers take turns at each half, and what one needs next is fetched while the others move.
template <class Kind>
class Stepper {
 public:
  /// What a kind that remembers carries along. Nodes are global indices.
  struct Trail {
    std::uint32_t previous = no_node;
    std::uint32_t trials = 0;  ///< that have failed in this step
    /// While the owner of a proposed node looks for the link: where the walker really is.
    std::uint32_t from = no_node;
    std::uint32_t wants_link = 0;
  };

  struct Walker {
    std::uint32_t id = 0;  ///< within the batch
    Node node = 0;
    std::uint32_t step = 0;
    [[no_unique_address]] std::conditional_t<Kind::remembers, Trail, Nothing> trail{};

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
      archive & id & step;
      if constexpr (Kind::remembers)
        archive & trail.previous & trail.trials & trail.from & trail.wants_link;
    }
  };
  using Piles = std::vector<std::vector<Walker>>;  ///< by rank

  struct Outbox {
    std::array<Piles, 3> lanes;
    std::vector<Walker> resting;
  };

  Stepper(WalkerPool& pool, const Kind& kind, Count first, const std::uint32_t* indices,
          Outbox& outbox)
      : pool_(pool),
        graph_(pool.graph),
        options_(pool.options),
        kind_(kind),
        first_(first),
        offsets_(graph_.adjacency(Side::out).offsets.data()),
        targets_(graph_.adjacency(Side::out).targets.data()),
        indices_(indices),
        owned_(graph_.owned()),
        outbox_(outbox),
        notes_(pool.footprints.notes()) {}

  /// Gives each walker up to `turns` turns.
  template <bool weighted>
  void run(std::span<const Walker> walkers, Count turns) {
    const std::uint64_t seed = options_.seed;
    std::array<Slot, slots> ring;
    std::size_t size = 0;
    for (Count turn = 0; size > 0 || !walkers.empty(); ++turn) {
      for (; size < slots && !walkers.empty(); walkers = walkers.subspan(1)) {
        Slot& slot = ring[size++];
        slot.walker = walkers[0];
        slot.origin = Random(seed, first_ + walkers[0].id);
        slot.last_turn = turn + turns;
        __builtin_prefetch(offsets_ + walkers[0].node);
      }
      if constexpr (Kind::remembers) look_for_links(std::span(ring).first(size));
      for (std::size_t at = 0; at < size;) {
        if (ring[at].last_turn == turn) outbox_.resting.push_back(ring[at].walker);
        if (ring[at].last_turn > turn && propose<weighted>(ring[at])) {
          ++at;
        } else {
          ring[at] = ring[--size];
        }
      }
      if constexpr (Kind::remembers) {
        for (std::size_t at = 0; at < size; ++at) read_arc<weighted>(ring[at]);
      }
      for (std::size_t at = 0; at < size; ++at) {
        if constexpr (!Kind::remembers) read_arc<weighted>(ring[at]);
        follow(ring[at]);
      }
      if (graph_.visible() > owned_) size = send_off(std::span(ring).first(size));
    }
  }

 private:
  static constexpr std::size_t slots = 128;
  static constexpr Count no_arc = ~Count{0};

  struct Slot {
    Walker walker;
    Random origin{0, 0};
    Random random{0, 0};  ///< for this trial
    Count last_turn = 0;
    Count arc = 0;
    Node to = 0;
    bool linked = false;
  };

  /// Notes the visit and picks an arc. Returns false if the walker has left the ring.
  template <bool weighted>
  bool propose(Slot& slot) {
    Walker& walker = slot.walker;
    slot.arc = no_arc;
    Count trials = 0;
    if constexpr (Kind::remembers) {
      if (walker.trail.from != no_node && !confirm(walker, slot.linked)) return go_back(walker);
      trials = walker.trail.trials;
    }
    slot.random = slot.origin.after(Count{walker.step} << 32 | trials << 4);
    const Range arcs{offsets_[walker.node], offsets_[walker.node + 1]};
    if (trials == 0) {
      note_visit(walker);
      if (walker.step == options_.length) return end(walker);
      if (options_.restart > 0 && slot.random.unit() < options_.restart) {
        return jump(walker, (first_ + walker.id) % pool_.starts.size());
      }
      if (arcs.size() == 0 || (weighted && pool_.weighted->is_blocked(walker.node))) {
        return options_.restart > 0 ? jump(walker, slot.random.below(pool_.starts.size()))
                                    : end(walker);
      }
    }
    slot.arc = arcs.begin + slot.random.below(arcs.size());
    if constexpr (weighted) {
      const WeightedArcs::Cell& cell = pool_.weighted->cells()[slot.arc];
      __builtin_prefetch(&cell.threshold, 0, 0);
      __builtin_prefetch(&cell.ends[1], 0, 0);
    } else {
      __builtin_prefetch(targets_ + slot.arc, 0, 0);
    }
    return true;
  }

  template <bool weighted>
  void read_arc(Slot& slot) const {
    if (slot.arc == no_arc) return;
    if constexpr (weighted) {
      const WeightedArcs::Cell& cell = pool_.weighted->cells()[slot.arc];
      slot.to = cell.ends[slot.random.bits() >> 32 < cell.threshold ? 0 : 1];
    } else {
      slot.to = targets_[slot.arc];
    }
    if constexpr (Kind::remembers) __builtin_prefetch(indices_ + slot.to);
  }

  void follow(Slot& slot) {
    if (slot.arc == no_arc) return;
    Walker& walker = slot.walker;
    Proposal step{walker.node, slot.to};
    if constexpr (Kind::remembers) {
      step.has_previous = walker.trail.previous != no_node;
      step.returns = walker.trail.previous == indices_[step.to];
    }
    const Verdict verdict = kind_.judge(step, slot.random);
    if constexpr (Kind::remembers) {
      if (verdict == Verdict::retry) {
        ++walker.trail.trials;
        return;
      }
      if (verdict == Verdict::move_if_linked || verdict == Verdict::move_unless_linked) {
        walker.trail.from = indices_[step.from];
        walker.trail.wants_link = verdict == Verdict::move_if_linked ? 1 : 0;
      } else {
        walker.trail = {verdict == Verdict::move ? indices_[step.from] : walker.trail.previous};
        ++walker.step;
      }
    } else {
      if (verdict > Verdict::stay)
        throw std::logic_error("that verdict needs a kind that remembers");
      ++walker.step;
    }
    walker.node = verdict == Verdict::stay ? step.from : step.to;
    __builtin_prefetch(offsets_ + std::min(walker.node, owned_));
  }

  /// Takes the walkers that are on ghosts out of the ring, and returns how many stay.
  std::size_t send_off(std::span<Slot> ring) {
    std::array<std::uint8_t, slots> leaving;
    std::size_t count = 0;
    for (std::size_t at = 0; at < ring.size(); ++at) {
      leaving[count] = static_cast<std::uint8_t>(at);
      count += ring[at].walker.node >= owned_ ? 1U : 0U;
    }
    const Halo::Link* const links = graph_.halo().out.data();
    std::vector<Walker>* const piles = outbox_.lanes[by_ghost].data();
    std::size_t size = ring.size();
    while (count > 0) {
      Slot& slot = ring[leaving[--count]];
      const std::size_t peer = pool_.ghost_owners.owner(slot.walker.node);
      const Node offset = slot.walker.node - static_cast<Node>(links[peer].ghosts.begin);
      piles[peer].emplace_back(slot.walker).node = offset;
      slot = ring[--size];
    }
    return size;
  }

  /// Searches the in-lists of the proposed nodes for the previous ones. All take one halving at a
  /// time, without branches, so that their cache misses overlap.
  void look_for_links(std::span<Slot> ring) const {
    struct Search {
      std::span<const Node> list;
      Slot* slot;
    };
    std::array<Search, slots> searches;
    std::size_t count = 0;
    for (Slot& slot : ring) {
      searches[count] = {graph_.adjacency(Side::in).neighbours(slot.walker.node), &slot};
      count += slot.walker.trail.from != no_node ? 1U : 0U;
      slot.linked = false;
    }
    while (count > 0) {
      const std::span going = std::span(searches).first(std::exchange(count, 0));
      for (const Search& one : going) __builtin_prefetch(&one.list[one.list.size() / 2]);
      for (const Search& one : going) __builtin_prefetch(indices_ + one.list[one.list.size() / 2]);
      for (const auto [list, slot] : going) {
        const std::size_t half = list.size() / 2;
        const std::uint32_t middle = indices_[list[half]];
        const auto above = std::size_t{middle < slot->walker.trail.previous};
        slot->linked = middle == slot->walker.trail.previous;
        searches[count] = {list.subspan(above * (half + 1), (list.size() - above) / 2), slot};
        count += std::size_t{!slot->linked} & std::size_t{!searches[count].list.empty()};
      }
    }
  }

  /// On the owner of a proposed node: completes the step if the link is as the walker wants it.
  static bool confirm(Walker& walker, bool linked) {
    if (linked != (walker.trail.wants_link != 0)) return false;
    walker.trail = {walker.trail.from};
    ++walker.step;
    return true;
  }

  bool go_back(Walker& walker) {
    const std::uint32_t index = walker.trail.from;
    walker.trail = {walker.trail.previous, walker.trail.trials + 1};
    const std::optional<Node> node = graph_.find(index);
    walker.node = node.value_or(index);
    if (!node) outbox_.lanes[by_index][graph_.partition().owner(index)].push_back(walker);
    return node.has_value();
  }

  bool jump(Walker& walker, Count start) {
    const bool is_here = pool_.starts.mine().contains(start);
    walker = {walker.id, is_here ? pool_.starts.node(start) : static_cast<Node>(start),
              walker.step + 1};
    if (!is_here) outbox_.lanes[by_start][pool_.starts.owner(start)].push_back(walker);
    return is_here;
  }

  bool end(const Walker& walker) {
    notes_.end(walker.node, walker.step, walker.step < options_.length);
    return false;
  }

  void note_visit(const Walker& walker) {
    if (options_.counts_visits) notes_.visit(walker.node);
    if (options_.paths == nullptr) return;
    notes_.path_entries.push_back(
        {static_cast<std::uint32_t>(walker.id * (options_.length + 1) + walker.step),
         static_cast<std::uint32_t>(graph_.index(walker.node))});
  }

  const WalkerPool& pool_;
  const Graph& graph_;
  const WalkOptions options_;
  const Kind& kind_;
  const Count first_;
  const Count* const offsets_;
  const Node* const targets_;
  const std::uint32_t* const indices_;
  const Node owned_;
  Outbox& outbox_;
  Footprints::Notes& notes_;
};

}  // namespace sixhop
