#pragma once

#include <absl/functional/function_ref.h>

#include <optional>

#include "sixhop/engine/graph.hpp"
#include "sixhop/engine/node_set.hpp"

namespace sixhop {

/// Some nodes, and the arcs along which they send.
struct Load {
  Count nodes = 0;
  Count arcs = 0;

  Load& operator+=(const Load& other) {
    nodes += other.nodes;
    arcs += other.arcs;
    return *this;
  }
};

/// The nodes that have something to send: now if they are active, later if they are waiting.
class Frontier {
 public:
  Frontier(const Graph& graph, Side side);

  /// `node` must not be active yet.
  void activate(Node node) {
    active_.list().push_back(node);
    local_ += load_of(node);
  }

  [[nodiscard]] NodeSet& active() { return active_; }
  [[nodiscard]] NodeSet& next() { return next_; }
  [[nodiscard]] const Load& local() const { return local_; }
  [[nodiscard]] Load load_of(Node node) const { return {1, arcs_->degree(node)}; }
  [[nodiscard]] bool has_work(Node node) {
    return active_.bits().test(node) || (waiting_ && waiting_->bits.test(node));
  }

  /// Collective: the load on all ranks. Between supersteps it is known without communication.
  const Load& total();
  /// Forgets the total. All ranks must do so together.
  void recount() { total_.reset(); }
  /// Makes `next()`, whose load on this rank is `load`, the active set.
  void advance(const Load& load);
  void clear();

  /// Collective: of all active and waiting nodes, makes those with the least `priority` active
  /// and the rest wait.
  template <class Priority>
  void prefer_least(Priority priority) {
    NodeList& pile = pile_up();
    const double limit = choose_limit(priority);
    NodeList& chosen = next_.start_list();
    NodeList& rest = waiting_->spare;
    rest.truncate(0);
    const std::span<const Node> nodes = pile.nodes();
    const Load load = share_work(nodes.size(), nodes.size(), [&](auto access, Range range) {
      NodeList::Adder<access> choose(chosen);
      NodeList::Adder<access> hold(rest);
      Load part;
      // No branch waits for a priority, so many of them load at once.
      std::array<std::array<Node, 256>, 2> halves;
      for (std::size_t first = range.begin; first < range.end; first += halves[0].size()) {
        std::size_t low = 0;
        std::size_t high = 0;
        for (const Node node :
             nodes.subspan(first, std::min(halves[0].size(), range.end - first))) {
          const std::size_t waits = priority(node) > limit ? 1 : 0;
          halves[0][low] = halves[1][high] = node;
          low += 1 - waits;
          high += waits;
        }
        for (const Node node : std::span(halves[1]).first(high)) hold.add(node);
        for (const Node node : std::span(halves[0]).first(low)) part += load_of(node);
        for (const Node node : std::span(halves[0]).first(low)) {
          waiting_->bits.reset<access>(node);
          choose.add(node);
        }
      }
      return part;
    });
    std::swap(pile, rest);
    advance(load);
  }

  /// Collective: whether any node is active or waiting.
  [[nodiscard]] bool any_work();

 private:
  struct Waiting {
    explicit Waiting(Node owned) : pile(owned), spare(owned), bits(owned) {}

    NodeList pile;
    NodeList spare;
    Bitmap bits;
  };

  NodeList& pile_up();
  double choose_limit(absl::FunctionRef<double(Node)> priority);

  const Graph* graph_;
  Side side_;
  const Adjacency* arcs_;
  NodeSet active_;
  NodeSet next_;
  Load local_;
  std::optional<Load> total_;
  std::optional<Waiting> waiting_;
};

}  // namespace sixhop
