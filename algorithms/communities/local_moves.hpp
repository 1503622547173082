#pragma once

#include "sixhop/algorithms/communities/communities.hpp"
#include "sixhop/algorithms/communities/whole_weights.hpp"

namespace sixhop {

/// Collective: moves nodes between the communities of `start` while that raises the modularity.
///
/// A round is a superstep. It deals the nodes at random into a few turns, and those of one turn
/// all decide on the same view (Hamann et al. 2018). So no partition changes the outcome.
[[nodiscard]] Labels move_nodes(const WholeWeights& whole, Labels start,
                                const LouvainOptions& options);

}  // namespace sixhop
