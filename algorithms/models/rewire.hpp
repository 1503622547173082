#pragma once

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Collective: a random graph in which every node has exactly the degrees that it has in `graph`,
/// and its id and attributes. Loops stay, and weights are dropped.
///
/// In each of 20 rounds the edges are paired at random, and a pair swaps its ends unless that could
/// make a loop or a repeat (Maslov and Sneppen 2002). The result is close to uniform among such
/// graphs, and the same on any rank count. Memory: about 70 bytes an edge.
[[nodiscard]] Graph rewire(const Graph& graph, std::uint64_t seed);

}  // namespace sixhop
