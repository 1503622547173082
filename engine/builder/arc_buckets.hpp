#pragma once

#include <bit>
#include <cstring>
#include <mutex>
#include <vector>

#include "sixhop/engine/adjacency.hpp"
#include "sixhop/engine/builder/edge_list.hpp"

namespace sixhop {

/// Records as their two ends will list them, grouped into buckets of 2^bits keys that are small
/// enough to sort in the cache. An arc takes as few bytes as its bits allow, usually five.
class ArcBuckets {
 public:
  struct Shape {
    Range keys;  ///< this rank's; they begin at a whole bucket
    Count key_count = 0;
    int bits = 0;
    bool weighted = false;
    Count expected_arcs = 0;
  };

  explicit ArcBuckets(const Shape& shape);

  /// Adds the ends of these records that this rank owns. Threads may call it together.
  void add(std::span<const std::uint32_t> ends, const double* weights);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] Count arc_count(std::size_t bucket);

  /// Calls `visit(list, neighbour, weight)` for each arc. `list` is twice the key's place in the
  /// bucket, plus one for its in-list.
  template <class Visit>
  void for_each(std::size_t bucket, Visit visit) {
    const std::size_t stride = stride_;
    const std::size_t arc_bytes = arc_bytes_;
    const bool weighted = shape_.weighted;
    const int list_bits = shape_.bits + 1;
    const std::uint64_t arc_mask = ~std::uint64_t{0} >> (64 - 8 * arc_bytes);
    const std::uint64_t list_mask = (std::uint64_t{1} << list_bits) - 1;
    for_each_piece(bucket, [&](const std::byte* next, const std::byte* end) {
      for (; next < end; next += stride) {
        std::uint64_t arc = 0;
        double weight = 1;
        std::memcpy(&arc, next, sizeof(arc));
        if (weighted) std::memcpy(&weight, next + arc_bytes, sizeof(weight));
        visit(arc & list_mask, static_cast<std::uint32_t>((arc & arc_mask) >> list_bits), weight);
      }
    });
  }

  /// Says that `bucket` will not be read again, so that its memory can go. Thread-safe.
  void release(std::size_t bucket);

 private:
  static_assert(std::endian::native == std::endian::little);

  struct Cursor {
    std::byte* next = nullptr;
    std::byte* end = nullptr;
  };

  /// One thread's pieces of every bucket, and of a last one that takes other ranks' ends.
  struct Lanes {
    std::vector<Cursor> cursors;
    std::vector<std::vector<std::byte*>> pieces;
  };

  /// The memory of a run of buckets. It is touched as it fills, and freed as a whole.
  struct Stripe {
    std::mutex mutex;
    std::vector<Pages> blocks;
    std::size_t used = 0;
    std::size_t released = 0;
  };

  template <class Visit>
  void for_each_piece(std::size_t bucket, Visit visit) {
    lanes_.each([&](const Lanes& lanes) {
      const std::vector<std::byte*>& pieces = lanes.pieces[bucket];
      for (std::size_t at = 0; at < pieces.size(); ++at) {
        visit(pieces[at],
              at + 1 < pieces.size() ? pieces[at] + piece_bytes_ : lanes.cursors[bucket].next);
      }
    });
  }

  template <bool weighted>
  void add_arcs(std::span<const std::uint32_t> ends, const double* weights);
  void open_piece(Lanes& lanes, std::size_t bucket);

  Shape shape_;
  std::size_t count_;
  std::size_t arc_bytes_;
  std::size_t stride_;
  std::size_t piece_bytes_;
  std::size_t block_bytes_;
  std::size_t stripe_buckets_;
  std::vector<Stripe> stripes_;
  PerThread<Lanes> lanes_;
};

}  // namespace sixhop
