#include "sixhop/algorithms/connectivity/adaptive_degree.hpp"

#include <map>

#include "sixhop/engine/news.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

class Attack {
 public:
  Attack(const Graph& graph, const Ties& ties)
      : graph_(&graph),
        ties_(&ties),
        lists_(&graph.adjacency(Side::out)),
        degrees_(NodeArray<std::uint32_t>::with_ghosts(graph)),
        at_removal_(graph),
        rivals_(graph.visible(), no_node) {
    for_each_node(graph,
                  [&](Node node) { degrees_[node] = static_cast<Node>(graph.degree(node)); });
  }

  NodeArray<std::uint32_t> run() && {
    Supersteps steps(*graph_, "adaptive degree");
    steps.keep("degree", degrees_);
    steps.keep("at_removal", at_removal_);
    bool filed = false;
    steps.run([&] {
      for (Node node = 0; !filed && node < graph_->linked(); ++node) file(node);
      filed = true;
      const std::uint32_t top = graph_->comm().max(highest_degree());
      if (top > 0) remove_from(top);
      return top > 0;
    });
    return std::move(at_removal_);
  }

 private:
  void file(Node node) {
    if (at_removal_[node] == 0 && degrees_[node] > 0) piles_[degrees_[node]].push_back(node);
  }

  /// Files nodes anew until the top pile has only those that belong there.
  std::uint32_t highest_degree() {
    while (!piles_.empty()) {
      const auto top = std::prev(piles_.end());
      const std::uint32_t degree = top->first;
      for (const Node node : std::exchange(top->second, {})) file(node);
      if (!top->second.empty()) return degree;
      piles_.erase(top);
    }
    return 0;
  }

  void remove_from(std::uint32_t degree) {
    std::vector<std::uint64_t> candidates;
    for (const Node node : piles_[degree])
      candidates.push_back(pack((*ties_)(graph_->index(node)), node));
    sort_numbers(candidates);
    if (graph_->comm().size() > 1) learn_rivals(candidates, degree);

    std::vector<Node> ghosts;
    for (const std::uint64_t candidate : candidates) {
      const Node node = low_half(candidate);
      const std::uint32_t tie = high_half(candidate);
      if (degrees_[node] != degree) continue;
      if (rivals_[node] < tie) {
        // It must wait for the next superstep, and so must its later neighbours.
        for (const Node other : lists_->neighbours(node)) {
          if (other < graph_->owned() && degrees_[other] == degree)
            rivals_[other] = std::min(rivals_[other], tie);
        }
        continue;
      }
      at_removal_[node] = degree;
      for (const Node other : lists_->neighbours(node)) {
        if (degrees_[other]-- == 0 && other >= graph_->owned()) ghosts.push_back(other);
      }
    }
    for (const std::uint64_t candidate : candidates) rivals_[low_half(candidate)] = no_node;
    send_to_owners<std::uint32_t>(
        *graph_, Side::out, ghosts, [&](Node ghost) { return std::exchange(degrees_[ghost], 0); },
        [&](Node node, std::uint32_t change) { degrees_[node] += change; });
  }

  void learn_rivals(const std::vector<std::uint64_t>& candidates, std::uint32_t degree) {
    std::vector<Node> ghosts;
    for (const std::uint64_t candidate : candidates) {
      for (const Node other : lists_->neighbours(low_half(candidate))) {
        if (other < graph_->owned() || rivals_[other] != no_node) continue;
        rivals_[other] = high_half(candidate);
        ghosts.push_back(other);
      }
    }
    send_to_owners<std::uint32_t>(
        *graph_, Side::out, ghosts,
        [&](Node ghost) { return std::exchange(rivals_[ghost], no_node); },
        [&](Node node, std::uint32_t tie) {
          if (degrees_[node] == degree) rivals_[node] = std::min(rivals_[node], tie);
        });
  }

  const Graph* graph_;
  const Ties* ties_;
  const Adjacency* lists_;
  /// A ghost counts down from zero the neighbours that it has lost here.
  NodeArray<std::uint32_t> degrees_;
  NodeArray<std::uint32_t> at_removal_;  ///< zero until then
  /// The least tie among a candidate's neighbours that are candidates too, and not settled.
  Buffer<std::uint32_t> rivals_;
  /// By the degree that nodes had when they were filed.
  std::map<std::uint32_t, std::vector<Node>> piles_;
};

}  // namespace

NodeArray<std::uint32_t> degrees_at_removal(const Graph& graph, const Ties& ties) {
  graph.require_memory("the adaptive order", 24, 12);
  return Attack(graph, ties).run();
}

}  // namespace sixhop
