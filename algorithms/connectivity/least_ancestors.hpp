// For each node, the least colour among the nodes that have a path to it.
//
// A rank follows its own arcs to the end in every superstep. Between ranks, a node also takes the
// colour of the node whose colour it has. Since colours are in random order, a long path then takes
// a number of supersteps that grows as a power of log n.
#pragma once

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Gives each index a colour of its own, in an order that looks random. `least` gets colour 0.
class Palette {
 public:
  explicit Palette(Index least) : least_(static_cast<std::uint32_t>(least)) {}

  [[nodiscard]] std::uint32_t colour(Index index) const {
    return fold((static_cast<std::uint32_t>(index) ^ least_) * factor) * factor;
  }
  [[nodiscard]] std::uint32_t index(std::uint32_t colour) const {
    return fold(colour * inverse) * inverse ^ least_;
  }

 private:
  static constexpr std::uint32_t factor = 0x9e3779b9;
  static constexpr std::uint32_t inverse = 0x144cbc89;
  static_assert(factor * inverse == 1);

  static std::uint32_t fold(std::uint32_t value) { return value ^ value >> 16; }

  std::uint32_t least_;
};

/// Collective: returns colours. Paths follow arcs on `side`, and only those within one part; nodes
/// of part 0 are left alone. `parts` has entries for ghosts, which this fills.
[[nodiscard]] NodeArray<std::uint32_t> least_ancestors(const Graph& graph, Side side,
                                                       const Palette& palette,
                                                       NodeArray<std::uint32_t>& parts);

}  // namespace sixhop
