#include "sixhop/algorithms/ranking/betweenness.hpp"

#include "sixhop/algorithms/distances/reach.hpp"
#include "sixhop/algorithms/ranking/dependencies.hpp"
#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// Collective: the next sources that have a way out, up to a batch. It counts the others as drawn.
template <class Draw>
std::vector<Index> next_batch(const Graph& graph, std::size_t search_lanes, Count sources,
                              Count& drawn, Draw draw) {
  std::vector<Index> batch;
  while (drawn < sources && batch.size() < search_lanes) {
    std::vector<Count> ways(std::min<Count>(sources - drawn, 64));
    for (std::size_t at = 0; at < ways.size(); ++at) {
      if (const std::optional<Node> node = graph.find(draw(drawn + at)))
        ways[at] = graph.out_degree(*node);
    }
    graph.comm().sum_each(ways);
    for (std::size_t at = 0; at < ways.size() && batch.size() < search_lanes; ++at, ++drawn) {
      if (ways[at] > 0) batch.push_back(draw(drawn));
    }
  }
  return batch;
}

template <class Number, std::size_t lanes>
auto& searches_in(const Graph& graph, std::optional<Dependencies<Number, lanes>>& place) {
  if (place) return *place;
  constexpr double value_bytes = lanes * sizeof(Number);
  graph.require_memory("betweenness", 2 * value_bytes + 30, value_bytes + 9);
  return place.emplace(graph);
}

template <std::size_t lanes>
DependencySums sum_dependencies(const Graph& graph, Count sources, std::uint64_t seed) {
  const Count nodes = graph.node_count();
  const Permutation shuffle(nodes, seed);
  DependencySums sums(graph);
  Count drawn = 0;
  bool needs_vast = false;
  std::optional<Dependencies<double, lanes>> plain;
  std::optional<Dependencies<Vast, lanes>> vast;

  Supersteps steps(graph, "betweenness");
  steps.keep("sums", sums);
  steps.keep("drawn", drawn);
  steps.keep("needs_vast", needs_vast);
  steps.run([&] {
    // Nodes with nearby ids are often near each other, and then their searches share more.
    const std::vector<Index> batch = next_batch(graph, lanes, sources, drawn, [&](Count turn) {
      return sources == nodes ? turn : shuffle(turn);
    });
    needs_vast = needs_vast || !searches_in(graph, plain).add(batch, sums);
    if (needs_vast) {
      plain.reset();
      searches_in(graph, vast).add(batch, sums);
    }
    steps.set_progress(static_cast<double>(drawn) / static_cast<double>(sources));
    return drawn < sources;
  });
  return sums;
}

/// On a road network, scattered sources seldom reach a node together, and lanes only fill the
/// cache. They still pay where a hop is too small to be worth its exchange.
bool lanes_pay(const Graph& graph, Count sources) {
  if (sources == graph.node_count()) return true;
  const HopSpread spread = probe_spread(graph);
  return spread.hops < 48 || spread.width < 100;
}

}  // namespace

Betweenness betweenness(const Graph& graph, Count sources, std::uint64_t seed) {
  const Count nodes = graph.node_count();
  sources = std::clamp<Count>(sources, 1, nodes);
  const DependencySums sums = lanes_pay(graph, sources) ? sum_dependencies<8>(graph, sources, seed)
                                                        : sum_dependencies<1>(graph, sources, seed);
  const auto count = static_cast<double>(sources);
  const double scale = static_cast<double>(nodes) / count / (graph.directed() ? 1 : 2);
  const Intervals intervals(sources, count / static_cast<double>(nodes));
  Betweenness result{NodeArray<double>(graph), {}, sources};
  if (intervals.exist()) result.margins = NodeArray<double>(graph);
  for_each_node(graph, [&](Node node) {
    const auto [sum, squares] = sums[node];
    result.scores[node] = scale * sum;
    if (intervals.exist())
      result.margins[node] = scale * intervals.margin(squares - sum * sum / count);
  });
  return result;
}

}  // namespace sixhop
