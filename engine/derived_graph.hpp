// Graphs made from other graphs. Nodes stay on their ranks, and keep their ids and attributes. All
// calls are collective.
#pragma once

#include <absl/functional/function_ref.h>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// The nodes for which `keep(node)` holds, and the edges among them. One must be kept.
[[nodiscard]] Graph induced_subgraph(const Graph& graph, absl::FunctionRef<bool(Node)> keep);

/// All nodes, and the edges for which `keep(one end, other end)` holds. Either end may come first,
/// and the second may be a ghost.
[[nodiscard]] Graph edge_subgraph(const Graph& graph, absl::FunctionRef<bool(Node, Node)> keep);

/// Each arc as an edge. If weights are kept, those of an arc and its reverse merge as repeats do.
/// Every node has the index that it has in `graph`.
[[nodiscard]] Graph without_direction(const Graph& graph, bool keep_weights = false);

/// The undirected graph under a given one, copied only if that has direction. A node has the same
/// position in both, but may be another `Node`.
class Underlying {
 public:
  explicit Underlying(const Graph& graph, bool keep_weights = false) : given_(&graph) {
    if (graph.directed()) copy_.emplace(without_direction(graph, keep_weights));
  }

  [[nodiscard]] const Graph& graph() const { return copy_ ? *copy_ : *given_; }
  /// The node of the given graph for a node of this one.
  [[nodiscard]] Node given_node(Node node) const {
    return copy_ ? given_->node_at(copy_->position(node)) : node;
  }
  /// Puts values for this graph's nodes in the order of the given graph's.
  template <class T>
  [[nodiscard]] NodeArray<T> to_given(NodeArray<T> values) const {
    if (!copy_) return values;
    NodeArray<T> moved(*given_);
    for_each_node(*copy_, [&](Node node) { moved[given_node(node)] = values[node]; });
    return moved;
  }

 private:
  const Graph* given_;
  std::optional<Graph> copy_;
};

/// Gives each node of `to` the id and the attributes of the node of `from` that has its index.
void copy_names(const Graph& from, Graph& to);

/// Adds those `ids` that it lacks, as isolated nodes. They must be of its kind; any rank may list
/// any.
[[nodiscard]] Graph with_nodes(Graph graph, const TextList& ids);

}  // namespace sixhop
