#include "sixhop/engine/builder/arc_buckets.hpp"

namespace sixhop {
namespace {

/// An arc is written and read as a whole word, which may reach past the end of its piece.
constexpr std::size_t slack_bytes = sizeof(std::uint64_t);

}  // namespace

ArcBuckets::ArcBuckets(const Shape& shape)
    : shape_(shape),
      count_(divide_up(shape.keys.size(), std::size_t{1} << shape.bits)),
      arc_bytes_(divide_up(
          static_cast<std::size_t>(shape.bits) + 1 + std::bit_width(shape.key_count - 1), 8)),
      stride_(arc_bytes_ + (shape.weighted ? sizeof(double) : 0)) {
  const Count arcs_per_lane = shape.expected_arcs / ((count_ + 1) * thread_count());
  piece_bytes_ = stride_ * std::clamp<Count>(arcs_per_lane / 32, 32, 4096);
  const Count bytes = shape.expected_arcs * stride_;
  const std::size_t stripes = std::clamp<Count>(bytes / (8 * huge_page_bytes), 1, 24);
  stripe_buckets_ = divide_up(count_ + 1, stripes);
  block_bytes_ = std::max(piece_bytes_ + slack_bytes,
                          bytes < 2 * huge_page_bytes ? bytes / 8 : huge_page_bytes);
  stripes_ = std::vector<Stripe>(stripes);
  lanes_.each([&](Lanes& lanes) {
    lanes.cursors.resize(count_ + 1);
    lanes.pieces.resize(count_ + 1);
  });
}

void ArcBuckets::open_piece(Lanes& lanes, std::size_t bucket) {
  std::vector<std::byte*>& pieces = lanes.pieces[bucket];
  if (bucket < count_ || pieces.empty()) {
    Stripe& stripe = stripes_[bucket / stripe_buckets_];
    const std::lock_guard lock(stripe.mutex);
    if (stripe.blocks.empty() || stripe.used + piece_bytes_ + slack_bytes > block_bytes_) {
      stripe.blocks.emplace_back(block_bytes_);
      stripe.used = 0;
    }
    pieces.push_back(static_cast<std::byte*>(stripe.blocks.back().data()) + stripe.used);
    stripe.used += piece_bytes_ + slack_bytes;
  }
  lanes.cursors[bucket] = {pieces.back(), pieces.back() + piece_bytes_};
}

template <bool weighted>
void ArcBuckets::add_arcs(std::span<const std::uint32_t> ends, const double* weights) {
  Lanes& lanes = lanes_.mine();
  Cursor* const cursors = lanes.cursors.data();
  const Range keys = shape_.keys;
  const int bits = shape_.bits;
  const std::uint64_t place_mask = (std::uint64_t{1} << bits) - 1;
  const std::size_t foreign = count_;
  const std::size_t arc_bytes = arc_bytes_;
  const auto add_arc = [&](std::uint64_t key, std::uint64_t neighbour, Side side, std::size_t at) {
    // A key below this rank's wraps around to a huge bucket number.
    const std::size_t bucket = std::min((key - keys.begin) >> bits, foreign);
    Cursor& cursor = cursors[bucket];
    if (cursor.next == cursor.end) [[unlikely]] {
      open_piece(lanes, bucket);
    }
    const std::uint64_t arc =
        (neighbour << bits | (key & place_mask)) << 1 | (side == Side::in ? 1 : 0);
    std::byte* const next = cursor.next;
    __builtin_prefetch(next + 96, 1);
    std::memcpy(next, &arc, sizeof(arc));
    if constexpr (weighted) std::memcpy(next + arc_bytes, weights + at, sizeof(double));
    cursor.next = next + arc_bytes + (weighted ? sizeof(double) : 0);
  };
  for (std::size_t at = 0; at < ends.size() / 2; ++at) {
    const std::uint32_t source = ends[2 * at];
    const std::uint32_t target = ends[2 * at + 1];
    add_arc(source, target, Side::out, at);
    add_arc(target, source, Side::in, at);
  }
}

void ArcBuckets::add(std::span<const std::uint32_t> ends, const double* weights) {
  if (shape_.weighted) {
    add_arcs<true>(ends, weights);
  } else {
    add_arcs<false>(ends, weights);
  }
}

Count ArcBuckets::arc_count(std::size_t bucket) {
  Count bytes = 0;
  for_each_piece(bucket, [&](const std::byte* begin, const std::byte* end) {
    bytes += static_cast<Count>(end - begin);
  });
  return bytes / stride_;
}

void ArcBuckets::release(std::size_t bucket) {
  const std::size_t number = bucket / stripe_buckets_;
  Stripe& stripe = stripes_[number];
  const std::lock_guard lock(stripe.mutex);
  if (++stripe.released == std::min(stripe_buckets_, count_ - number * stripe_buckets_)) {
    stripe.blocks.clear();
  }
}

}  // namespace sixhop
