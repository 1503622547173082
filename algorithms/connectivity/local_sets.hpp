#pragma once

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/engine/bitmap.hpp"

namespace sixhop {

/// The visible nodes that one rank's own lists connect. A set's root is its owned node with the
/// least label.
class LocalSets {
 public:
  /// Passes over the edges between owned nodes that both have the label `core`, and those from them
  /// to ghosts.
  LocalSets(const Graph& graph, const Labels& labels, std::uint32_t core);

  [[nodiscard]] bool is_root(Node node) const { return above_[node] == 0; }
  [[nodiscard]] Node root(Node node) const {
    while (!is_root(node)) node = above_[node] - 1;
    return node;
  }

 private:
  Buffer<Node> above_;  ///< the parent plus one, so that fresh memory is all roots
};

}  // namespace sixhop
