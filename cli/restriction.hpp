#pragma once

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// The part of a graph that a job runs on.
enum class Restriction : std::uint8_t { none, largest_weak, largest_strong };

/// Collective. Of several largest components, the one with the least id is taken.
[[nodiscard]] Graph restrict_graph(Graph graph, Restriction restriction);

}  // namespace sixhop
