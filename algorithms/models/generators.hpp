// Generated graphs. Each rank makes its own part, and a seed gives the same records on any number
// of ranks and threads. All functions are collective.
#pragma once

#include "sixhop/engine/builder/edge_list.hpp"
#include "sixhop/engine/runtime.hpp"

namespace sixhop {

struct Generation {
  std::uint64_t seed = 1;
  bool directed = false;
};

/// 2^scale nodes and `degree` records for each, with Graph500's parameters and permuted ids
/// (Leskovec et al. 2010). Some records are loops or repeats.
[[nodiscard]] EdgeList kronecker(const Runtime& runtime, Count scale, Count degree,
                                 const Generation& how);

/// Exactly `edges` distinct edges, without loops, chosen uniformly.
[[nodiscard]] EdgeList gnm(const Runtime& runtime, Count nodes, Count edges, const Generation& how);

/// A square lattice, numbered row by row. Directed arcs point right and down.
[[nodiscard]] EdgeList grid(const Runtime& runtime, Count side);

/// The lattice, linked both ways, and one more link from each node, to another that is drawn in
/// proportion to their lattice distance to the power -`exponent` (Kleinberg 2000).
[[nodiscard]] EdgeList kleinberg(const Runtime& runtime, Count side, double exponent,
                                 const Generation& how);

}  // namespace sixhop
