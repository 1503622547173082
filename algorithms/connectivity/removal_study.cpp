#include "sixhop/algorithms/connectivity/removal_study.hpp"

#include "sixhop/algorithms/connectivity/adaptive_degree.hpp"
#include "sixhop/algorithms/ranking/pagerank.hpp"
#include "sixhop/algorithms/structure/cores.hpp"
#include "sixhop/algorithms/structure/degrees.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// `key(node)` takes the nodes of the undirected graph.
template <class Key>
NodeArray<double> keys_of(const Underlying& undirected, Key key) {
  NodeArray<double> keys(undirected.graph());
  for_each_node(undirected.graph(),
                [&](Node node) { keys[node] = static_cast<double>(key(node)); });
  return undirected.to_given(std::move(keys));
}

}  // namespace

RemovalOrder by_degree() {
  return [](const Graph& /*graph*/, const Underlying& undirected, const Ties& /*ties*/) {
    return keys_of(undirected, [&](Node node) { return undirected.graph().degree(node); });
  };
}

RemovalOrder by_adaptive_degree() {
  return [](const Graph& /*graph*/, const Underlying& undirected, const Ties& ties) {
    const NodeArray<std::uint32_t> degrees = degrees_at_removal(undirected.graph(), ties);
    return keys_of(undirected, [&](Node node) { return degrees[node]; });
  };
}

RemovalOrder by_chance(std::uint64_t seed) {
  return [seed](const Graph& /*graph*/, const Underlying& undirected, const Ties& /*ties*/) {
    return keys_of(undirected, [&](Node node) {
      return Random(mix(seed), undirected.graph().index(node)).unit();
    });
  };
}

RemovalOrder by_pagerank() {
  return [](const Graph& graph, const Underlying& /*undirected*/, const Ties& /*ties*/) {
    return pagerank(graph).rank;
  };
}

RemovalOrder by_core() {
  return [](const Graph& /*graph*/, const Underlying& undirected, const Ties& /*ties*/) {
    const NodeArray<std::uint32_t> cores = core_numbers(undirected.graph());
    return keys_of(undirected, [&](Node node) { return cores[node]; });
  };
}

RemovalOrder by_strength() {
  return [](const Graph& graph, const Underlying& /*undirected*/, const Ties& /*ties*/) {
    return total_strengths(graph);
  };
}

RemovalCurves removal_curves(const Graph& graph, const std::vector<RemovalOrder>& orders,
                             const Ties& ties, Count steps) {
  const Count nodes = graph.node_count();
  steps = std::min(steps, nodes);
  const Count rows = orders.size() * (steps + 1);
  if (rows > max_nodes)
    throw bad_input("the curves may have {} points in all, not {}", max_nodes, rows);
  graph.require_memory(
      "the removal curves",
      16 + static_cast<double>(rows * sizeof(RemovalPoint)) / static_cast<double>(nodes), 0);
  const Underlying undirected(graph);
  RemovalCurves curves{{}, SpreadList<RemovalPoint>(graph.comm(), rows), steps};
  NodeArray<double> keys(undirected.graph());
  bool has_keys = false;

  Supersteps study(undirected.graph(), "removal orders");
  study.keep("robustness", curves.robustness);
  study.keep("points", curves.points);
  study.keep("key", keys);
  study.keep("has_keys", has_keys);
  study.run([&] {
    const std::size_t order = curves.robustness.size();
    if (has_keys) {
      curves.robustness.push_back(remove_nodes(
          undirected.graph(), keys, ties, {nodes, steps, &curves.points, order * (steps + 1)}));
    } else {
      const NodeArray<double> given = orders[order](graph, undirected, ties);
      for_each_node(undirected.graph(),
                    [&](Node node) { keys[node] = given[undirected.given_node(node)]; });
    }
    has_keys = !has_keys;
    return curves.robustness.size() < orders.size();
  });
  return curves;
}

}  // namespace sixhop
