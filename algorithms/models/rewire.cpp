#include "sixhop/algorithms/models/rewire.hpp"

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/sort.hpp"
#include "sixhop/engine/spread_list.hpp"

namespace sixhop {
namespace {

/// The indices of an edge's ends, packed; without direction, the lesser first.
using Edge = std::uint64_t;
using Slots = SpreadList<Edge>;

class Rewiring {
 public:
  Rewiring(const Graph& graph, std::uint64_t seed)
      : graph_(&graph), seed_(seed), slots_(graph.comm(), slot_count(), 2) {
    const Buffer<std::uint32_t> indices = graph.visible_indices();
    std::vector<Slots::Row> rows;
    for (Node position = 0; position < graph.owned(); ++position) {
      const std::uint32_t own = indices[graph.node_at(position)];
      for (const Node other : graph.adjacency(Side::out).neighbours(graph.node_at(position))) {
        if (graph.directed() || own <= indices[other])
          rows.push_back({0, pack(own, indices[other])});
      }
    }
    Count slot = Partition::of_counts(graph.comm(), rows.size()).range(graph.comm().rank()).begin;
    for (Slots::Row& row : rows) row.at = static_cast<std::uint32_t>(slot++);
    if (graph.comm().is_root() && slot_count() > graph.facts().edges)
      rows.push_back({static_cast<std::uint32_t>(slot_count() - 1), filler});
    slots_.store(rows);
  }

  void swap_once(Count round) {
    const std::uint64_t key = Random(seed_, round).bits();
    const Permutation shuffled(slot_count(), key);
    const Range mine = slots_.mine();
    std::vector<Slots::Row> rows(mine.size());
    parallel_for(rows.size(), [&](std::size_t at) {
      rows[at] = {static_cast<std::uint32_t>(shuffled(mine.begin + at)), slots_[at]};
    });
    slots_.store(std::exchange(rows, {}));

    // Each pair lists its two edges, and then the two that it would become.
    Buffer<Edge> edges(2 * mine.size());
    parallel_for(mine.size() / 2, [&](std::size_t pair) {
      const bool turned = !graph_->directed() && Random(key, mine.begin / 2 + pair).bits() % 2 == 1;
      const Edge one = edges[4 * pair] = slots_[2 * pair];
      const Edge other = edges[4 * pair + 1] = slots_[2 * pair + 1];
      const Edge partner = turned ? std::rotl(other, 32) : other;
      edges[4 * pair + 2] = edge_of(high_half(one), low_half(partner));
      edges[4 * pair + 3] = edge_of(high_half(partner), low_half(one));
    });
    const std::vector<std::uint8_t> repeated = may_repeat(edges, key);
    parallel_for(mine.size() / 2, [&](std::size_t pair) {
      const std::span<const Edge> four(&edges[4 * pair], 4);
      if (repeated[4 * pair + 2] + repeated[4 * pair + 3] > 0 || std::ranges::any_of(four, is_loop))
        return;
      std::ranges::copy(four.last(2), &slots_[2 * pair]);
    });
  }

  EdgeList take_records() {
    EdgeList records;
    records.declare_nodes(graph_->node_count());
    parallel_ranges(slots_.size(), default_grain, [&](Range range) {
      EdgeList::Writer& writer = records.writer();
      for (const Edge edge : std::span(slots_).subspan(range.begin, range.size())) {
        if (edge != filler) writer.add(high_half(edge), low_half(edge));
      }
    });
    return records;
  }

 private:
  /// Makes the number of slots even. It is a loop at no node, so it never swaps.
  static constexpr Edge filler = pack(no_node, no_node);

  [[nodiscard]] Count slot_count() const { return 2 * divide_up(graph_->facts().edges, 2); }
  static bool is_loop(Edge edge) { return high_half(edge) == low_half(edge); }
  [[nodiscard]] Edge edge_of(std::uint32_t source, std::uint32_t target) const {
    return graph_->directed() || source < target ? pack(source, target) : pack(target, source);
  }

  /// Collective: whether another of all ranks' `edges` has the same hash as each. A false alarm
  /// only costs a swap, so two bits for each value of the hash do in place of a table of edges.
  [[nodiscard]] std::vector<std::uint8_t> may_repeat(const Buffer<Edge>& edges,
                                                     std::uint64_t key) const {
    const Comm& comm = graph_->comm();
    const Partition cells = Partition::even(32 * slot_count(), comm.size());
    const auto cell_of = [&](Edge edge) { return Random(key, edge).below(cells.total()); };
    Buffer<Count> mine(edges.size());
    parallel_for(edges.size(), [&](std::size_t at) { mine[at] = cell_of(edges[at]); });
    std::vector<std::vector<Count>> asked(comm.size());
    for (std::vector<Count>& list : asked) list.reserve(edges.size() / comm.size() * 9 / 8);
    for (const Count cell : mine) asked[cells.owner(cell)].push_back(cell);
    asked = comm.all_to_all(std::move(asked));

    const Range here = cells.range(comm.rank());
    Bitmap seen(2 * here.size());
    for (const std::vector<Count>& list : asked) {
      parallel_for(list.size(), [&](std::size_t at) {
        const Count bit = 2 * (list[at] - here.begin);
        __builtin_prefetch(&seen.word((list[std::min(at + 16, list.size() - 1)] - here.begin) / 32),
                           1);
        if (!seen.claim<Access::shared>(bit)) seen.claim<Access::shared>(bit + 1);
      });
    }
    std::vector<std::vector<std::uint8_t>> answers;
    for (const std::vector<Count>& list : asked) {
      std::vector<std::uint8_t>& answer = answers.emplace_back(list.size());
      parallel_for(list.size(), [&](std::size_t at) {
        answer[at] = seen.test(2 * (list[at] - here.begin) + 1) ? 1 : 0;
      });
    }
    answers = comm.all_to_all(std::move(answers));
    if (comm.size() == 1) return std::move(answers[0]);
    std::vector<std::uint8_t> repeated(edges.size());
    std::vector<std::size_t> next(comm.size());
    for (std::size_t at = 0; at < edges.size(); ++at) {
      const std::size_t owner = cells.owner(mine[at]);
      repeated[at] = answers[owner][next[owner]++];
    }
    return repeated;
  }

  const Graph* graph_;
  std::uint64_t seed_;
  Slots slots_;
};

EdgeList rewired_records(const Graph& graph, std::uint64_t seed) {
  constexpr Count rounds = 20;
  Rewiring rewiring(graph, seed);
  for (Count round = 0; round < rounds; ++round) {
    graph.runtime().progress("rewiring", static_cast<double>(round) / rounds);
    rewiring.swap_once(round);
  }
  return rewiring.take_records();
}

}  // namespace

Graph rewire(const Graph& graph, std::uint64_t seed) {
  const auto edges = static_cast<double>(graph.facts().edges);
  if (graph.facts().edges >= max_nodes) throw bad_input("rewiring takes under {} edges", max_nodes);
  graph.require_memory("rewiring", 70 * edges / static_cast<double>(graph.node_count()), 4);
  Graph made = build_graph(graph.runtime(), rewired_records(graph, seed),
                           {graph.directed() ? Direction::directed : Direction::undirected, {}});
  copy_names(graph, made);
  return made;
}

}  // namespace sixhop
