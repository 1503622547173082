#pragma once

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// An alias table for each node's ways out, so that a draw by weight reads one cell.
class WeightedArcs {
 public:
  /// Gives `ends[0]` if 32 random bits are below `threshold`, else `ends[1]`.
  struct Cell {
    std::uint32_t threshold;
    std::array<Node, 2> ends;
  };

  /// Collective.
  explicit WeightedArcs(const Graph& graph);

  /// One for each arc.
  [[nodiscard]] const Cell* cells() const { return cells_.data(); }
  /// Whether all ways out have weight zero.
  [[nodiscard]] bool is_blocked(Node node) const { return blocked_.test(node); }

 private:
  Buffer<Cell> cells_;
  Bitmap blocked_;
};

}  // namespace sixhop
