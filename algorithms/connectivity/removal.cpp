#include "sixhop/algorithms/connectivity/removal.hpp"

#include <numeric>

#include "sixhop/algorithms/connectivity/forest.hpp"
#include "sixhop/algorithms/connectivity/presence.hpp"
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
        times_(graph.visible()),
        presence_(graph.visible()),
        trees_(graph.comm(), graph.node_count()) {
    parallel_for(graph.owned(), [&](std::size_t at) {
      work_before_[at + 1] = node_work + lists_->degree(order_.nodes[at]);
    });
    std::partial_sum(work_before_.begin(), work_before_.end(), work_before_.begin());
    parallel_for(graph.owned(),
                 [&](std::size_t at) { times_[order_.nodes[at]] = order_.places[at]; });
    graph.halo().share(graph.comm(), graph.halo().out, times_.data());
    ghosts_ = Buffer<std::uint64_t>(graph.visible() - graph.owned());
    parallel_for(ghosts_.size(), [&](std::size_t at) {
      const auto ghost = static_cast<Node>(graph.owned() + at);
      ghosts_[at] = pack(times_[ghost], ghost);
    });
    sort_numbers(ghosts_);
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
      admit_until(end);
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

  /// What one task finds: `links` to earlier nodes, which each go by their time, and for each link
  /// the node that is in the giant if the link leads there.
  struct Findings {
    std::vector<std::uint64_t> links;
    std::vector<Node> nodes;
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
    // Each window costs some twenty exchanges, so none is cut smaller than a rank needs it to be.
    const std::size_t windows =
        std::clamp<Count>(work >> 19, std::min<Count>(divide_up(work, 256), 8),
                          std::max<Count>(64, 16 * comm.size()));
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

  void admit_until(Count end) {
    for (const std::size_t last = count_before(end); admitted_ < last; ++admitted_)
      presence_.arrive(order_.nodes[admitted_]);
    for (; ghosts_admitted_ < ghosts_.size() && high_half(ghosts_[ghosts_admitted_]) < end;
         ++ghosts_admitted_) {
      presence_.arrive(low_half(ghosts_[ghosts_admitted_]));
    }
    // The trees grow as fast as this shrinks.
    ghosts_.release_front(ghosts_admitted_);
  }

  /// Keeps `giant_` at the root of a large component, and changes only to one twice as large.
  void follow_giant() {
    if (giant_ != no_node) to_roots({&giant_, 1});
    if (totals_.largest <= graph_->node_count() / 256) return;
    if (giant_ != no_node) {
      if (totals_.largest < Count{2} * trees_.fetch({&giant_, 1})[0][1]) return;
      presence_.forget_giant();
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
      std::ranges::transform(found[task].links, roots.data() + firsts[task], low_half);
    });
    to_roots(roots);
    parallel_tasks(found.size(),
                   [&](std::size_t task) { settle(found[task], roots.data() + firsts[task]); });
    for (const Findings& part : found) returns.links.append_range(part.links);
    return returns;
  }

  /// Finds each node's earlier neighbours. Those in the giant make one link.
  Findings scan(Range turns, std::uint64_t* edges) {
    Buffer<std::uint64_t>& scratch = scratch_.mine();
    scratch.fit(work_before_[turns.end] - work_before_[turns.begin] + 1);
    std::uint64_t* next = scratch.data();
    const std::uint64_t* const presence = presence_.words();
    for (std::size_t at = turns.begin; at < turns.end; ++at) {
      lists_->prefetch_ahead<3>(order_.nodes, at);
      const auto turn = static_cast<Node>(at - turns.begin);
      const std::uint64_t* const first = next;
      Node present = 0;
      for (const Node other : lists_->neighbours(order_.nodes[at])) {
        const unsigned state = Presence::state(presence, other);
        *next = pack(turn, other);
        next += state >> 1;
        present += state & 1;
      }
      edges[turn] = pack(order_.places[at], present - static_cast<Node>(next - first));
    }
    return link_up(turns, {scratch.data(), next}, edges);
  }

  /// `unsettled` pairs turns with neighbours that may be earlier, and `edges` counts only the
  /// giant's.
  Findings link_up(Range turns, std::span<const std::uint64_t> unsettled,
                   std::uint64_t* edges) const {
    Findings found{std::vector<std::uint64_t>(unsettled.size() + turns.size()),
                   std::vector<Node>(unsettled.size() + turns.size())};
    std::size_t count = 0;
    for (std::size_t turn = 0, at = 0; turn < turns.size(); ++turn) {
      const std::uint32_t time = high_half(edges[turn]);
      found.links[count] = pack(time, giant_);
      found.nodes[count] = order_.nodes[turns.begin + turn];
      count += low_half(edges[turn]) > 0 ? 1U : 0U;
      const std::size_t first = count;
      for (; at < unsettled.size() && high_half(unsettled[at]) == turn; ++at) {
        __builtin_prefetch(&times_[low_half(unsettled[std::min(at + 32, unsettled.size() - 1)])]);
        const Node other = found.nodes[count] = low_half(unsettled[at]);
        found.links[count] = pack(time, times_[other]);
        count += times_[other] <= time ? 1U : 0U;
      }
      edges[turn] += count - first;
    }
    found.links.resize(count);
    return found;
  }

  /// Notes what has turned out to be in the giant, and puts roots in the links.
  void settle(Findings& found, const std::uint32_t* roots) {
    for (std::size_t at = 0; at < found.links.size(); ++at) {
      if (roots[at] == giant_) presence_.join_giant(found.nodes[at]);
      found.links[at] = pack(high_half(found.links[at]), roots[at]);
    }
    found.links.erase(std::unique(found.links.begin(), found.links.end()), found.links.end());
  }

  const Graph* graph_;
  const Adjacency* lists_;
  Ranking order_;  ///< in which nodes come back
  Buffer<Count> work_before_;
  Buffer<std::uint32_t> times_;   ///< of the visible nodes
  Buffer<std::uint64_t> ghosts_;  ///< each with its time, in order
  std::size_t admitted_ = 0;
  std::size_t ghosts_admitted_ = 0;
  Presence presence_;
  std::uint32_t giant_ = no_node;
  SpreadList<TreeCell> trees_;
  ReplayTotals totals_;
  PerThread<Buffer<std::uint64_t>> scratch_;
};

}  // namespace

double remove_nodes(const Graph& graph, const NodeArray<double>& keys, const Ties& ties,
                    const RemovalRows& rows) {
  if (graph.directed()) throw std::logic_error("node removal needs an undirected graph");
  graph.require_memory("the removal", thread_count() > 1 ? 33 : 22, 12);
  Ranking order = rank_nodes(
      graph, [&](Node node) { return keys[node]; },
      [&](Node node) { return ~ties(graph.index(node)); });
  const double robustness = Rebuilder(graph, std::move(order)).run(rows);
  rows.list->store({{rows.row(rows.steps), {graph.facts().edges, 0, 0}}});
  return robustness;
}

}  // namespace sixhop
