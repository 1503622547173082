#pragma once

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/builder/sort_rows.hpp"

namespace sixhop {

/// Where each of a rank's nodes goes in its arrays.
struct Arrangement {
  Buffer<Node> node_of_row;  ///< `no_node` for a key that is only a gap between ids
  Buffer<Node> position_of_node;
  Buffer<Node> node_at_position;
  Node linked = 0;
};

/// Groups nodes into a few classes of degree, hubs first (Faldu, Diamond and Grot 2019), so that
/// the values read most share cache lines. Within a class, nearby ids stay near each other but are
/// ordered by degree, so that the processor can predict where a list ends.
///
/// A row without arcs is a node unless `named` is given and does not have it.
[[nodiscard]] Arrangement arrange_nodes(const ListedArcs& arcs, const Bitmap* named);

}  // namespace sixhop
