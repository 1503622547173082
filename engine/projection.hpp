#pragma once

#include "sixhop/engine/builder/edge_list.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Collective: given arcs from members to their groups, a record for each two members and each
/// group that they share. Every member is a node. One id may name both a member and a group.
[[nodiscard]] EdgeList project(const Graph& memberships);

}  // namespace sixhop
