// How a kind of walk has its say.
#pragma once

#include "sixhop/engine/random.hpp"
#include "sixhop/engine/types.hpp"

namespace sixhop {

struct Proposal {
  Node from;  ///< owned by this rank
  Node to;    ///< may be a ghost
  /// For a kind that `remembers`: whether the walker came to `from` by an arc, and whether `to` is
  /// where it came from.
  bool has_previous = false;
  bool returns = false;
};

enum class Verdict : std::uint8_t {
  move,
  stay,   ///< which takes a step
  retry,  ///< with another proposal, in the same step
  /// Move if the previous node has an arc to `to`, or has none; otherwise retry.
  move_if_linked,
  move_unless_linked,
};

}  // namespace sixhop
