#include "sixhop/algorithms/walks/chain.hpp"

#include <atomic>
#include <numeric>

#include "sixhop/algorithms/distances/bfs.hpp"

namespace sixhop {
namespace {

struct Divisor {
  Count value = 0;

  Divisor& operator+=(const Divisor& other) {
    if (value != 1) value = std::gcd(value, other.value);
    return *this;
  }
};

}  // namespace

Chain::Chain(const Graph& graph) : graph_(&graph), strength_(graph), sweep_(graph) {
  const Count zeros = sum_over_nodes(graph, [&](Node node) -> Count {
    const Range arcs = graph.adjacency(Side::out).arcs(node);
    strength_[node] = static_cast<double>(arcs.size());
    if (!graph.weighted()) return 0;
    const std::span weights = std::span(graph.weights(Side::out)).subspan(arcs.begin, arcs.size());
    strength_[node] = std::accumulate(weights.begin(), weights.end(), 0.0);
    return static_cast<Count>(std::ranges::count(weights, 0.0));
  });
  if (zeros > 0)
    throw bad_input(
        "some edges have weight 0, so a walk never takes them; leave them out of the input");
}

void Chain::step(NodeArray<double>& distribution, bool lazy) {
  const auto send = [&](Node node) { return distribution[node] / strength_[node]; };
  const auto receive = [&](Node node, double total) {
    distribution[node] = lazy ? (distribution[node] + total) / 2 : total;
  };
  if (graph_->weighted()) {
    sweep_.step(send, std::multiplies(), receive);
  } else {
    sweep_.step(send, receive);
  }
}

Count period(const Graph& graph) {
  // The period divides what any arc adds to the distances from one node, and nothing greater does.
  const NodeArray<Hops> distance = bfs(graph, 0).distance;
  auto level = NodeArray<Hops>::with_ghosts(graph);
  std::ranges::copy(distance, level.begin());
  graph.halo().share(graph.comm(), graph.halo().out, level.data());
  std::atomic<bool> settled = false;
  return sum_over_nodes(graph,
                        [&](Node node) {
                          Divisor divisor;
                          if (settled.load(std::memory_order_relaxed)) return divisor;
                          for (const Node next : graph.adjacency(Side::out).neighbours(node))
                            divisor += {Count{level[node]} + 1 - level[next]};
                          if (divisor.value == 1) settled = true;
                          return divisor;
                        })
      .value;
}

}  // namespace sixhop
