#include "sixhop/algorithms/models/generators.hpp"

#include <cmath>

#include "sixhop/algorithms/models/generate.hpp"
#include "sixhop/engine/alias.hpp"
#include "sixhop/engine/random.hpp"

namespace sixhop {
namespace {

template <class Visit>
void for_later_neighbours(Count node, Count side, Visit visit) {
  if ((node + 1) % side != 0) visit(node + 1);
  if (node + side < side * side) visit(node + side);
}

/// Draws several levels of the Kronecker recursion at once, by Walker's alias method
/// (Huebschle-Schneider and Sanders 2020).
class Levels {
 public:
  static constexpr Count count = 6;

  Levels() {
    constexpr std::array quadrant{0.57, 0.19, 0.19, 0.05};
    std::vector<double> mass(cells, cells);

    for (std::size_t cell = 0; cell < cells; ++cell) {
      for (Count level = 0; level < count; ++level) {
        mass[cell] *= quadrant[(cell >> (count + level) & 1) * 2 + (cell >> level & 1)];
      }
      table_[cell] = static_cast<std::uint32_t>(cell);
    }
    AliasBuilder().build(mass, [&](std::size_t cell, double kept, std::size_t donor) {
      const auto threshold = static_cast<std::uint32_t>(kept * (1U << (32 - 2 * count)));
      table_[cell] = threshold << (2 * count) | static_cast<std::uint32_t>(donor);
    });
  }

  /// Appends `count` bits to each end.
  void draw(std::uint32_t bits, std::uint64_t& source, std::uint64_t& target) const {
    const std::uint32_t entry = table_[bits % cells];
    const std::uint32_t cell = (bits / cells < entry / cells ? bits : entry) % cells;
    source = source << count | cell >> count;
    target = target << count | cell % (1U << count);
  }

 private:
  static constexpr std::uint32_t cells = 1U << (2 * count);

  std::array<std::uint32_t, cells> table_{};  ///< a threshold above an alias
};

}  // namespace

EdgeList kronecker(const Runtime& runtime, Count scale, Count degree, const Generation& how) {
  if (scale > 31 || degree > max_nodes) throw bad_input("scale must be at most 31");
  const Count nodes = Count{1} << scale;
  const Levels levels;
  const Permutation shuffled(nodes, how.seed);
  return generate(runtime, nodes, nodes * degree, [&](Count item, EdgeList::Writer& writer) {
    Random random(how.seed, item);
    std::uint64_t source = 0;
    std::uint64_t target = 0;
    for (Count level = 0; level < scale; level += 2 * Levels::count) {
      const std::uint64_t bits = random.bits();
      levels.draw(static_cast<std::uint32_t>(bits), source, target);
      levels.draw(static_cast<std::uint32_t>(bits >> 32), source, target);
    }
    writer.add(shuffled(source & (nodes - 1)), shuffled(target & (nodes - 1)));
  });
}

EdgeList gnm(const Runtime& runtime, Count nodes, Count edges, const Generation& how) {
  const Count arcs = std::min(nodes, max_nodes) * (std::min(nodes, max_nodes) - 1);
  const Count pairs = how.directed ? arcs : arcs / 2;
  if (nodes <= max_nodes && edges > pairs) {
    throw bad_input("{} nodes have room for {} edges, not {}", nodes, pairs, edges);
  }
  // Pair p joins node p % n to the one 1 + p / n further round a ring.
  const Permutation shuffled(pairs, how.seed);
  return generate(runtime, nodes, edges, [&](Count item, EdgeList::Writer& writer) {
    const Count pair = shuffled(item);
    const Count source = pair % nodes;
    const Count target = source + 1 + pair / nodes;
    writer.add(source, target < nodes ? target : target - nodes);
  });
}

EdgeList grid(const Runtime& runtime, Count side) {
  const Count nodes = side > max_nodes ? 0 : side * side;
  return generate(runtime, nodes, nodes, [&](Count node, EdgeList::Writer& writer) {
    for_later_neighbours(node, side, [&](Count next) { writer.add(node, next); });
  });
}

EdgeList kleinberg(const Runtime& runtime, Count side, double exponent, const Generation& how) {
  if (side < 2 || side > 65535 || std::isnan(exponent) || exponent < 0 || exponent > 100)
    throw bad_input("side must be from 2 to 65535, and r from 0 to 100");
  // An endless lattice has 4 d nodes at distance d. A draw that falls outside this one is repeated.
  std::vector<double> within{0};
  for (Count distance = 1; distance <= 2 * (side - 1); ++distance)
    within.push_back(within.back() + std::pow(distance, 1 - exponent));
  return generate(runtime, side * side, side * side, [&](Count node, EdgeList::Writer& writer) {
    for_later_neighbours(node, side, [&](Count next) {
      writer.add(node, next);
      if (how.directed) writer.add(next, node);
    });
    for (Random random(how.seed, node);;) {
      const auto distance = static_cast<Count>(
          std::ranges::upper_bound(within, random.unit() * within.back()) - within.begin());
      Count across = random.below(distance);
      Count down = distance - across;
      for (Count turns = random.below(4); turns > 0; --turns)
        across = std::exchange(down, 0 - across);
      const Count x = node % side + across;
      const Count y = node / side + down;
      if (x < side && y < side) return writer.add(node, y * side + x);
    }
  });
}

}  // namespace sixhop
