#pragma once

#include <memory>

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/builder/arc_buckets.hpp"
#include "sixhop/engine/builder/keys.hpp"

namespace sixhop {

/// A node costs a superstep about as much as this many arcs.
inline constexpr Count node_work = 6;

/// How many keys, as a power of two, go in one bucket. Ranks own whole buckets.
[[nodiscard]] int bucket_bits(Count key_count, Count arcs, std::size_t ranks);

struct Distributed {
  Partition keys;
  std::unique_ptr<ArcBuckets> buckets;
  Bitmap lone;  ///< which of this rank's keys were named as nodes
};

/// Collective: cuts the keys into runs of equal work, and moves each record to the owners of its
/// ends, in bounded rounds. Frees the chunks as it goes.
[[nodiscard]] Distributed distribute(const Comm& comm, KeyedRecords& records);

}  // namespace sixhop
