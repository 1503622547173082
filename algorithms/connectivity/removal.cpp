#include "sixhop/algorithms/connectivity/removal.hpp"

#include <atomic>
#include <numeric>

#include "sixhop/algorithms/connectivity/forest.hpp"
#include "sixhop/algorithms/connectivity/replay.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/ranking.hpp"
#include "sixhop/engine/sort.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

class Rebuilder {
 public:
  Rebuilder(const Graph& graph, Ranking order)
      : graph_(&graph),
        lists_(&graph.adjacency(Side::out)),
        order_(std::move(order)),
        work_before_(graph.owned() + std::size_t{1}),
        marks_(graph.visible()),
        trees_(graph.comm(), graph.node_count()) {
    parallel_for(graph.owned(), [&](std::size_t at) {
      work_before_[at + 1] = node_work + lists_->degree(order_.nodes[at]);
    });
    std::partial_sum(work_before_.begin(), work_before_.end(), work_before_.begin());
    mark_times();
  }

  double run(const RemovalRows& rows) && {
    const std::vector<Count> ends = window_ends();
    const auto nodes = static_cast<double>(graph_->node_count());
    Supersteps steps(*graph_, "removal");
    steps.keep("trees", trees_);
    steps.keep("totals", totals_);
    steps.run([&] {
      const Count end = *std::ranges::upper_bound(ends, totals_.time);
      follow_giant();
      replay(*graph_, collect({count_before(totals_.time), count_before(end)}), end, trees_,
             totals_, rows);
      steps.set_progress(static_cast<double>(std::ranges::upper_bound(ends, end) - ends.begin()) /
                         static_cast<double>(ends.size()));
      return end < graph_->node_count();
    });
    return static_cast<double>(totals_.sum_of_largest) / nodes / nodes;
  }

 private:
  static constexpr Count node_work = 4;
  static constexpr std::uint32_t in_giant = 0;

  /// What one task finds. `links` has, for now, the neighbours in place of their roots.
  struct Findings {
    std::vector<std::uint64_t> links;
    std::vector<Node> joiners;  ///< nodes with a neighbour in the giant
  };

  [[nodiscard]] std::size_t count_before(Count time) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(order_.places, time) -
                                    order_.places.begin());
  }

  /// Times that cut the work into even windows, each small enough for one rank to hold.
  [[nodiscard]] std::vector<Count> window_ends() const {
    const Comm& comm = graph_->comm();
    const Count nodes = graph_->node_count();
    const Count work = graph_->arc_count() + node_work * nodes;
    const std::size_t windows =
        std::min<Count>(divide_up(work, 256), std::max<Count>(64, 16 * comm.size()));
    std::vector<Count> ends(windows);
    std::vector<Count> done(windows);
    for (Count bit = std::bit_floor(nodes); bit > 0; bit /= 2) {
      for (std::size_t at = 0; at < windows; ++at)
        done[at] = work_before_[count_before(ends[at] + bit)];
      comm.sum_each(done);
      for (std::size_t at = 0; at < windows; ++at) {
        if (ends[at] + bit <= nodes && done[at] <= even_part(work, at, windows).end)
          ends[at] += bit;
      }
    }
    return ends;
  }

  void mark_times() {
    parallel_for(graph_->owned(),
                 [&](std::size_t at) { marks_[order_.nodes[at]] = order_.places[at] + 1; });
    graph_->halo().share(graph_->comm(), graph_->halo().out, marks_.data());
  }

  /// Keeps `giant_` at the root of a large component. Marks are made anew when it changes to
  /// another, which it does only for one twice as large.
  void follow_giant() {
    if (giant_ != no_node) to_roots({&giant_, 1});
    if (totals_.largest <= graph_->node_count() / 256) return;
    if (giant_ != no_node) {
      if (totals_.largest < Count{2} * trees_.fetch({&giant_, 1})[0][1]) return;
      mark_times();
    }
    giant_ = static_cast<std::uint32_t>(totals_.largest_root);
  }

  void to_roots(std::span<std::uint32_t> times) const {
    // The nodes of the window have no cells yet, and stand for themselves.
    find_roots(
        graph_->comm(), trees_.partition(),
        [&, first = trees_.mine().begin](std::size_t at) {
          return first + at < totals_.time ? trees_[at][0] : static_cast<std::uint32_t>(first + at);
        },
        times);
  }

  /// `turns` are positions in `order_`.
  Returns collect(Range turns) {
    const Count work = work_before_[turns.end] - work_before_[turns.begin];
    std::vector<Findings> found(divide_up(work, 1 << 16));
    const auto start = [&](std::size_t task) {
      const Count before = work_before_[turns.begin] + even_part(work, task, found.size()).begin;
      return static_cast<std::size_t>(std::ranges::lower_bound(work_before_, before) -
                                      work_before_.begin());
    };
    Returns returns{std::vector<std::uint64_t>(turns.size())};
    parallel_tasks(found.size(), [&](std::size_t task) {
      const Range part{start(task), task + 1 < found.size() ? start(task + 1) : turns.end};
      found[task] = with_best_instructions(
          [&] { return scan(part, returns.edges.data() + (part.begin - turns.begin)); });
    });

    std::vector<std::size_t> firsts{0};
    for (const Findings& part : found) firsts.push_back(firsts.back() + part.links.size());
    std::vector<std::uint32_t> roots(firsts.back());
    parallel_tasks(found.size(), [&](std::size_t task) {
      std::ranges::transform(
          found[task].links, roots.data() + firsts[task], [&](std::uint64_t link) {
            return low_half(link) != no_node ? marks_[low_half(link)] - 1 : giant_;
          });
    });
    to_roots(roots);
    parallel_tasks(found.size(),
                   [&](std::size_t task) { settle(found[task], roots.data() + firsts[task]); });
    for (const Findings& part : found)
      returns.links.insert(returns.links.end(), part.links.begin(), part.links.end());
    return returns;
  }

  /// Finds each node's earlier neighbours. Those in the giant make one link, to `no_node`.
  Findings scan(Range turns, std::uint64_t* edges) {
    Buffer<std::uint64_t>& scratch = scratch_.mine();
    scratch.fit(work_before_[turns.end] - work_before_[turns.begin]);
    std::uint64_t* next = scratch.data();
    const std::uint32_t* const marks = marks_.data();
    Findings found;
    for (std::size_t at = turns.begin; at < turns.end; ++at) {
      if (at + 12 < turns.end) {
        __builtin_prefetch(&lists_->offsets[order_.nodes[at + 12]]);
        const Node* const soon = &lists_->targets[lists_->offsets[order_.nodes[at + 6]]];
        for (std::size_t line = 0; line < 3; ++line) __builtin_prefetch(soon + 16 * line);
      }
      const std::uint32_t time = order_.places[at];
      const std::uint64_t* const first = next;
      std::uint32_t joined = 0;
      for (const Node other : lists_->neighbours(order_.nodes[at])) {
        const std::uint32_t mark = marks[other];
        *next = pack(time, other);
        next += mark - 1 <= time ? 1 : 0;
        joined += mark == in_giant ? 1 : 0;
      }
      *edges++ = pack(time, joined + static_cast<std::uint32_t>(next - first));
      if (joined == 0) continue;
      *next++ = pack(time, no_node);
      found.joiners.push_back(order_.nodes[at]);
    }
    found.links.assign(scratch.data(), next);
    return found;
  }

  /// Marks what has turned out to be in the giant, and puts roots in the links.
  void settle(Findings& found, const std::uint32_t* roots) {
    for (const Node node : found.joiners) mark_in_giant(node);
    for (std::uint64_t& link : found.links) {
      if (*roots == giant_ && low_half(link) != no_node) mark_in_giant(low_half(link));
      link = pack(high_half(link), *roots++);
    }
    found.links.erase(std::unique(found.links.begin(), found.links.end()), found.links.end());
  }

  void mark_in_giant(Node node) {
    std::atomic_ref(marks_[node]).store(in_giant, std::memory_order_relaxed);
  }

  const Graph* graph_;
  const Adjacency* lists_;
  Ranking order_;  ///< in which nodes come back
  Buffer<Count> work_before_;
  /// For each visible node, its time plus one, until this rank learns that it is `in_giant`.
  Buffer<std::uint32_t> marks_;
  std::uint32_t giant_ = no_node;
  SpreadList<TreeCell> trees_;
  ReplayTotals totals_;
  PerThread<Buffer<std::uint64_t>> scratch_;
};

}  // namespace

double remove_nodes(const Graph& graph, const NodeArray<double>& keys, const Ties& ties,
                    const RemovalRows& rows) {
  if (graph.directed()) throw std::logic_error("node removal needs an undirected graph");
  graph.require_memory("the removal", graph.comm().size() > 1 ? 64 : 36, 4);
  Ranking order = rank_nodes(
      graph, [&](Node node) { return keys[node]; },
      [&](Node node) { return ~ties(graph.index(node)); });
  const double robustness = Rebuilder(graph, std::move(order)).run(rows);
  rows.list->store({{rows.first_row + rows.steps, {graph.facts().edges, 0, 0}}});
  return robustness;
}

}  // namespace sixhop
