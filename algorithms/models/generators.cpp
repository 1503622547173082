#include "sixhop/algorithms/models/generators.hpp"

#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/random.hpp"

namespace sixhop {
namespace {

/// Calls `make(item, writer)` for this rank's share of `items`, on all threads.
template <class Make>
EdgeList generate(const Runtime& runtime, Count nodes, Count items, Make make) {
  if (nodes == 0 || nodes > max_nodes) {
    throw bad_input("a generated graph needs from 1 to {} nodes", max_nodes);
  }
  require_build_memory(runtime.comm, static_cast<double>(items), static_cast<double>(nodes), {});
  constexpr std::size_t batch = std::size_t{1} << 24;
  const Range mine = even_part(items, runtime.comm.rank(), runtime.comm.size());
  EdgeList edges;
  edges.declare_nodes(nodes);
  for (std::size_t done = 0; done < mine.size(); done += batch) {
    runtime.progress("generating", static_cast<double>(done) / static_cast<double>(mine.size()));
    parallel_ranges(std::min(batch, mine.size() - done), default_grain, [&](Range range) {
      EdgeList::Writer& writer = edges.writer();
      for (Count at = range.begin; at < range.end; ++at) make(mine.begin + done + at, writer);
    });
  }
  return edges;
}

/// Draws several levels of the Kronecker recursion at once, by Walker's alias method
/// (Huebschle-Schneider and Sanders 2020).
class Levels {
 public:
  static constexpr Count count = 6;

  Levels() {
    constexpr std::array quadrant{0.57, 0.19, 0.19, 0.05};
    std::vector<double> mass(cells, cells);
    std::array<std::vector<std::size_t>, 2> by_size;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      for (Count level = 0; level < count; ++level) {
        mass[cell] *= quadrant[(cell >> (count + level) & 1) * 2 + (cell >> level & 1)];
      }
      table_[cell] = static_cast<std::uint32_t>(cell);
      by_size[mass[cell] < 1 ? 0 : 1].push_back(cell);
    }
    auto& [light, heavy] = by_size;
    while (!light.empty() && !heavy.empty()) {
      const std::size_t cell = light.back();
      const std::size_t donor = heavy.back();
      light.pop_back();
      const auto threshold = static_cast<std::uint32_t>(mass[cell] * (1U << (32 - 2 * count)));
      table_[cell] = threshold << (2 * count) | static_cast<std::uint32_t>(donor);
      mass[donor] -= 1 - mass[cell];
      if (mass[donor] >= 1) continue;
      heavy.pop_back();
      light.push_back(donor);
    }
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
    if ((node + 1) % side != 0) writer.add(node, node + 1);
    if (node + side < nodes) writer.add(node, node + side);
  });
}

}  // namespace sixhop
