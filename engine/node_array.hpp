// Per-node state, and loops over the nodes that a rank owns. Loops run on all threads.
#pragma once

#include <type_traits>

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// One value for each node that this rank owns, indexed by `Node`.
template <class T>
class NodeArray : public Buffer<T> {
 public:
  NodeArray() = default;
  explicit NodeArray(const Graph& graph) : Buffer<T>(graph.owned()) {}
  NodeArray(const Graph& graph, const T& value) : Buffer<T>(graph.owned(), value) {}

  /// Has entries for ghosts too, which checkpoints leave out.
  static NodeArray with_ghosts(const Graph& graph) { return NodeArray(Buffer<T>(graph.visible())); }

 private:
  explicit NodeArray(Buffer<T> values) : Buffer<T>(std::move(values)) {}
};

/// What a body that returns nothing adds up to.
struct Nothing {
  Nothing& operator+=(Nothing /*other*/) { return *this; }
};

/// Calls `body`, and gives `Nothing` in place of `void`.
template <class Body, class... Args>
auto result_of(Body& body, Args... args) {
  if constexpr (std::is_void_v<std::invoke_result_t<Body&, Args...>>) {
    body(args...);
    return Nothing{};
  } else {
    return body(args...);
  }
}

/// Calls `visit(node)` for each owned node.
template <class Visit>
void for_each_node(const Graph& graph, Visit visit) {
  parallel_for(graph.owned(), [&](std::size_t node) { visit(static_cast<Node>(node)); });
}

/// Collective: adds up `term(node)` over the whole graph with `+=`.
template <class Term>
auto sum_over_nodes(const Graph& graph, Term term) {
  return graph.comm().sum(
      parallel_sum(graph.owned(), [&](std::size_t node) { return term(static_cast<Node>(node)); }));
}

}  // namespace sixhop
