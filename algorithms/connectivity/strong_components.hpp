// Strong components: the largest sets in which each node has a path to every other.
//
// Searches forward and backward from a hub meet in its component. Each rank finds those that lie
// wholly with it. The other nodes are coloured by their least ancestor and their least descendant
// (after Orzan 2004). A node with one colour twice is in that node's component, and arcs between
// unlike nodes are dropped for the next round.
// Memory: about 40 bytes a node and 12 a ghost.
#pragma once

#include "sixhop/algorithms/connectivity/components.hpp"

namespace sixhop {

/// A node's place in the bow-tie of Broder et al. (2000), whose core is the largest component.
enum Region : std::uint8_t { rest_region, out_region, in_region, core_region };

struct StrongComponents {
  Labels labels;
  NodeArray<std::uint8_t> regions;
};

/// Collective.
[[nodiscard]] StrongComponents strong_components(const Graph& graph);

}  // namespace sixhop
