#include "sixhop/algorithms/structure/cores.hpp"

#include <atomic>
#include <numeric>

#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/node_set.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

class Peeler {
 public:
  explicit Peeler(const Graph& graph)
      : graph_(&graph),
        cores_(graph),
        degrees_(NodeArray<std::uint32_t>::with_ghosts(graph)),
        queue_(graph.visible()),
        gone_(graph.visible()) {
    parallel_for(graph.linked(), [&](std::size_t at) {
      const auto node = static_cast<Node>(at);
      cores_[node] = unknown;
      degrees_[node] = static_cast<Node>(graph.neighbour_count(node));
    });
    left_.resize(graph.linked());
    std::ranges::iota(left_, 0);
  }

  NodeArray<std::uint32_t> run() && {
    Supersteps steps(*graph_, "cores");
    steps.keep("core", cores_);
    steps.keep("degree", degrees_);
    steps.keep("level", level_);
    steps.run([&] {
      if (!graph_->comm().any(queue_.size() > 0) && !start_level()) return false;
      peel();
      return true;
    });
    return std::move(cores_);
  }

 private:
  static constexpr std::uint32_t unknown = no_node;

  /// Queues the nodes of least degree. Returns false if none is left.
  bool start_level() {
    std::uint32_t least = unknown;
    std::size_t kept = 0;
    for (const Node node : left_) {
      const bool stays = cores_[node] == unknown;
      left_[kept] = node;
      kept += stays ? 1 : 0;
      least = std::min(least, stays ? degrees_[node] : unknown);
    }
    left_.resize(kept);
    least = graph_->comm().min(least);
    if (least == unknown) return false;
    level_ = std::max(level_, least);
    for (const Node node : left_) {
      if (degrees_[node] <= level_) queue_.push_back(node);
    }
    return true;
  }

  void peel() {
    std::vector<Node> ghosts;

    for (std::size_t done = 0; done < queue_.size();) {
      const std::span<Node> round = queue_.nodes().subspan(done);
      done = queue_.size();
      // In order, the lists are read in one direction, and the ghosts come last.
      sort_numbers(round);
      const auto first_ghost = std::ranges::lower_bound(round, graph_->owned());
      ghosts.insert(ghosts.end(), first_ghost, round.end());
      const std::span<const Node> nodes(round.begin(), first_ghost);
      Count work = 0;
      for (const Node node : nodes) {
        gone_.set(node);
        work += graph_->out_degree(node);
      }
      share_work(nodes.size(), work, [&](auto access, Range range) {
        with_best_instructions([&] { remove<access>(nodes.subspan(range.begin, range.size())); });
        return Nothing{};
      });
    }
    queue_.truncate(0);
    send_to_owners<std::uint32_t>(
        *graph_, Side::out, ghosts,
        [&](Node ghost) { return 0 - std::exchange(degrees_[ghost], 0); },
        [&](Node node, std::uint32_t lost) {
          const std::uint32_t before = std::exchange(degrees_[node], degrees_[node] - lost);
          if (before > level_ && degrees_[node] <= level_ && cores_[node] == unknown)
            queue_.push_back(node);
        });
  }

  /// Lists the neighbours that remain before it touches them, so that it can fetch far ahead.
  template <Access access>
  void remove(std::span<const Node> nodes) {
    const Adjacency& lists = graph_->adjacency(Side::out);
    const std::uint64_t* const gone = gone_.words();
    NodeList::Adder<access> queue(queue_);
    std::array<Node, batch> losers;
    std::size_t count = 0;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      lists.prefetch_ahead<3>(nodes, at);
      cores_[nodes[at]] = level_;
      for (const Node other : lists.neighbours(nodes[at])) {
        losers[count] = other;
        count += ~gone[other / 64] >> (other % 64) & 1;
        if (count == batch) lower(std::span(losers).first(std::exchange(count, 0)), queue);
      }
    }
    lower(std::span(losers).first(count), queue);
  }

  template <Access access>
  void lower(std::span<const Node> losers, NodeList::Adder<access>& queue) {
    std::uint32_t* const degrees = degrees_.data();
    const Node owned = graph_->owned();
    const std::uint32_t level = level_;
    for (std::size_t at = 0; at < losers.size(); ++at) {
      __builtin_prefetch(degrees + losers[std::min(at + ahead, losers.size() - 1)], 1);
      const Node node = losers[at];
      const std::uint32_t before =
          access == Access::shared
              ? std::atomic_ref(degrees[node]).fetch_sub(1, std::memory_order_relaxed)
              : degrees[node]--;
      // A ghost is queued at its first loss, to have its owner told.
      if (before == (node < owned ? level + 1 : 0)) queue.add(node);
    }
  }

  static constexpr std::size_t batch = 2048;
  static constexpr std::size_t ahead = 48;

  const Graph* graph_;
  NodeArray<std::uint32_t> cores_;
  /// The neighbours that remain. A ghost counts down from zero those that it has lost here.
  NodeArray<std::uint32_t> degrees_;
  std::uint32_t level_ = 0;
  std::vector<Node> left_;
  NodeList queue_;
  Bitmap gone_;  ///< spares work; it may lack some
};

}  // namespace

NodeArray<std::uint32_t> core_numbers(const Graph& graph) {
  if (graph.directed()) throw std::logic_error("core numbers need an undirected graph");
  graph.require_memory("finding cores", 16, 8);
  return Peeler(graph).run();
}

}  // namespace sixhop
