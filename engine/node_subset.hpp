#pragma once

#include <span>

#include "sixhop/engine/graph.hpp"
#include "sixhop/engine/random.hpp"

namespace sixhop {

/// Some nodes of the graph, numbered from 0 in the order of their indices.
class NodeSubset {
 public:
  /// Collective.
  template <class Chosen>
  NodeSubset(const Graph& graph, Chosen chosen) : graph_(&graph), nodes_(graph.owned()) {
    Count count = 0;
    for (Node position = 0; position < graph.owned(); ++position) {
      nodes_[count] = graph.node_at(position);
      count += chosen(nodes_[count]) ? 1U : 0U;
    }
    numbers_ = Partition::of_counts(graph.comm(), count);
    mine_ = numbers_.range(graph.comm().rank());
  }

  [[nodiscard]] Count size() const { return numbers_.total(); }
  [[nodiscard]] std::size_t owner(Count number) const { return numbers_.owner(number); }
  /// The numbers of this rank's nodes.
  [[nodiscard]] Range mine() const { return mine_; }
  [[nodiscard]] Node node(Count number) const { return nodes_[number - mine_.begin]; }

  /// Collective: replaces a few numbers, which all ranks must name alike, by global indices.
  void look_up(std::span<Count> numbers) const {
    for (Count& number : numbers) number = mine_.contains(number) ? graph_->index(node(number)) : 0;
    graph_->comm().sum_each(numbers);
  }

  /// Collective: the global indices of up to `count` distinct nodes, drawn uniformly.
  [[nodiscard]] std::vector<Index> draw(Count count, std::uint64_t seed) const {
    std::vector<Index> drawn(std::min(count, size()));
    const Permutation shuffle(size(), seed);
    for (std::size_t at = 0; at < drawn.size(); ++at) drawn[at] = shuffle(at);
    look_up(drawn);
    return drawn;
  }

 private:
  const Graph* graph_;
  Buffer<Node> nodes_;
  Partition numbers_;
  Range mine_;
};

}  // namespace sixhop
