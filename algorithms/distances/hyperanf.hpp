// HyperANF: estimates how many nodes are within each distance of every node (Boldi, Rosa and Vigna
// 2011). Each node has a HyperLogLog counter, and merges its neighbours' in each superstep.
//
// One run's estimate for a node is off by about 1.04 / sqrt(registers), and much the same for all
// nodes, so the intervals come from independent runs. Memory: 2 bytes a node and 1 a ghost for each
// register, and 32 bytes a node.
#pragma once

#include <array>

#include "sixhop/algorithms/distances/hop_sample.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct HyperAnfOptions {
  Count registers = 64;  ///< 16, 64 or 256
  Count runs = 8;
  std::uint64_t seed = 1;
  /// With `Side::out`, a node's figures are about the other nodes that reach it.
  Side side = Side::out;
  /// Nodes that are farther away do not count.
  Count most_hops = max_nodes;
};

/// Means over the runs, for one node: see the positions below.
using Surroundings = std::array<float, 7>;

namespace surroundings {
inline constexpr std::size_t most_hops = 4;  ///< entry h - 1 counts the nodes within h hops
inline constexpr std::size_t reach = 4;
inline constexpr std::size_t total_distance = 5;
inline constexpr std::size_t harmonic = 6;
}  // namespace surroundings

struct HyperAnf {
  HopCurve curve;
  NodeArray<Surroundings> nodes;
};

/// Collective.
[[nodiscard]] HyperAnf hyperanf(const Graph& graph, const HyperAnfOptions& options = {});

/// Wasserman and Faust's form, which scales by the share of the graph that is connected to a node.
[[nodiscard]] double closeness(const Surroundings& node, Count nodes);

}  // namespace sixhop
