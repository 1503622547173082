#pragma once

#include "sixhop/engine/builder/interner.hpp"
#include "sixhop/engine/node_ids.hpp"
#include "sixhop/engine/partition.hpp"

namespace sixhop {

/// All distinct ids of a graph in order, each on one rank. Under `IdKind::numbers` an id is eight
/// bytes, most significant first, so that bytes sort as numbers do.
class Dictionary {
 public:
  /// Collective: sorts what all ranks have interned, by sampling splitters. Sets `index_of[n]` to
  /// the global index of the id that has number n in `met`.
  Dictionary(const Comm& comm, IdKind kind, const Interner& met, Buffer<std::uint32_t>& index_of);

  [[nodiscard]] Count size() const { return holders_.total(); }
  /// Collective: the ids that this rank owns under `owners`.
  [[nodiscard]] NodeIds hand_out(const Comm& comm, const Partition& owners) &&;

 private:
  IdKind kind_;
  TextList ids_;
  Partition holders_;
};

}  // namespace sixhop
