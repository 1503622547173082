// Graphs that every rank holds whole, for oracles that share no code with the engine.
#pragma once

#include <map>
#include <vector>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/tests/support/ranks.hpp"

namespace sixhop {

struct PlainGraph {
  /// Nodes are 0 to n - 1. An undirected edge is in both lists.
  std::vector<std::map<std::size_t, double>> out;
  bool directed = false;

  [[nodiscard]] std::size_t size() const { return out.size(); }
  void add(std::size_t source, std::size_t target, double weight = 1);
  [[nodiscard]] PlainGraph reversed() const;
  /// Without direction and without loops.
  [[nodiscard]] PlainGraph simple() const;
  /// By Dijkstra's method, with the weights or with 1 for each arc.
  [[nodiscard]] std::vector<double> distances_from(std::size_t source, bool weighted) const;
  /// The least node that each has a path to and from.
  [[nodiscard]] std::vector<std::uint32_t> components() const;
  /// Collective.
  [[nodiscard]] Graph build(Runtime& runtime, bool weighted = false) const;
};

/// Seeds go through sizes from 1 node to `most_nodes`, both directions, sparse and dense graphs,
/// hubs, long paths, loops and isolated nodes.
PlainGraph random_graph(unsigned seed, std::size_t most_nodes = 300);

/// Collective: the values of all nodes, by index.
template <class T>
std::vector<T> gather(const Graph& graph, const NodeArray<T>& values) {
  std::vector<T> mine(graph.owned());
  for (Node node = 0; node < graph.owned(); ++node) mine[graph.position(node)] = values[node];
  return graph.comm().concatenate(mine);
}

}  // namespace sixhop
