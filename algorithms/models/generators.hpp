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

/// Each pair is an edge with this `chance` (Gilbert 1959).
[[nodiscard]] EdgeList gnp(const Runtime& runtime, Count nodes, double chance,
                           const Generation& how);

/// A ring in which each node has `degree` neighbours. With this `chance`, an edge's far end moves
/// to a node that is not yet a neighbour (Watts and Strogatz 1998).
[[nodiscard]] EdgeList watts_strogatz(const Runtime& runtime, Count nodes, Count degree,
                                      double chance, const Generation& how);

/// After a star of `links` edges, each node links to that many distinct earlier ones, in proportion
/// to how many edges they have made and been first choice for (Barabási and Albert 1999).
[[nodiscard]] EdgeList barabasi_albert(const Runtime& runtime, Count nodes, Count links,
                                       const Generation& how);

/// `records` whose ends are drawn by weights that give degrees a power law with exponent `gamma`
/// (Chung and Lu 2002). Hubs are spread over the ids. None is a loop, but a few are repeats.
[[nodiscard]] EdgeList chung_lu(const Runtime& runtime, Count nodes, Count records, double gamma,
                                const Generation& how);

/// A square lattice, numbered row by row. Directed arcs point right and down.
[[nodiscard]] EdgeList grid(const Runtime& runtime, Count side);

/// The lattice, linked both ways, and one more link from each node, to another that is drawn in
/// proportion to their lattice distance to the power -`exponent` (Kleinberg 2000).
[[nodiscard]] EdgeList kleinberg(const Runtime& runtime, Count side, double exponent,
                                 const Generation& how);

}  // namespace sixhop
