#include "sixhop/engine/builder/distribute.hpp"

namespace sixhop {
namespace {

/// Some records of a chunk.
struct Slice {
  std::span<const std::uint32_t> ends;
  const double* weights = nullptr;

  [[nodiscard]] Slice part(Range records) const {
    return {ends.subspan(2 * records.begin, 2 * records.size()),
            weights != nullptr ? weights + records.begin : nullptr};
  }
};

Slice whole(const EdgeChunk& chunk) {
  return {{chunk.words.data(), 2 * chunk.size}, chunk.weights.data()};
}

std::vector<Count> count_ends(const std::vector<EdgeChunk>& chunks, int bits, std::size_t buckets) {
  PerThread<std::vector<Count>> counts;
  counts.each([&](std::vector<Count>& part) { part.resize(buckets); });
  parallel_tasks(chunks.size(), [&](std::size_t at) {
    Count* const mine = counts.mine().data();
    for (const std::uint32_t key : whole(chunks[at]).ends) ++mine[key >> bits];
  });
  std::vector<Count> total(buckets);
  counts.each([&](const std::vector<Count>& part) {
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) total[bucket] += part[bucket];
  });
  return total;
}

/// Records sorted by the rank that they go to, or came from.
class Shipment {
 public:
  /// Each record goes to the owner of each end, and once if that is the same rank.
  void pack(const Slice& slice, const std::vector<std::uint32_t>& owner, int bits,
            std::size_t ranks) {
    const std::size_t size = slice.ends.size() / 2;
    const auto route = [&](auto send) {
      for (std::size_t at = 0; at < size; ++at) {
        const std::uint32_t first = owner[slice.ends[2 * at] >> bits];
        const std::uint32_t second = owner[slice.ends[2 * at + 1] >> bits];
        send(at, first, 1U);
        send(at, second, first != second ? 1U : 0U);
      }
    };
    parts_.assign(ranks, {});
    route([&](std::size_t, std::uint32_t rank, unsigned count) { parts_[rank].end += count; });
    std::size_t used = 0;
    for (Range& part : parts_) {
      const std::size_t count = part.end;
      part = {used, used};
      used += count + 1;  // a record that is not sent twice is still written twice
    }
    make_room(used, slice.weights != nullptr);
    route([&](std::size_t at, std::uint32_t rank, unsigned count) {
      const std::size_t to = parts_[rank].end;
      parts_[rank].end = to + count;
      std::copy_n(&slice.ends[2 * at], 2, &ends_[2 * to]);
      if (slice.weights != nullptr) weights_[to] = slice.weights[at];
    });
  }

  /// Collective: replaces these records by what all ranks have in `outgoing` for this one.
  void receive(const Comm& comm, const Shipment& outgoing, bool weighted) {
    std::vector<std::vector<Count>> sizes;
    sizes.reserve(comm.size());
    for (const Range& part : outgoing.parts_) sizes.push_back({part.size()});
    parts_.clear();
    std::size_t used = 0;
    for (const std::vector<Count>& size : comm.all_to_all(std::move(sizes))) {
      parts_.push_back({used, used + size[0]});
      used += size[0];
    }
    make_room(used, weighted);
    transfer(comm, outgoing, outgoing.ends_.data(), ends_.data(), 2);
    if (weighted) transfer(comm, outgoing, outgoing.weights_.data(), weights_.data(), 1);
  }

  [[nodiscard]] Slice received() const {
    return {{ends_.data(), 2 * parts_.back().end}, weights_.data()};
  }

 private:
  void make_room(std::size_t records, bool weighted) {
    ends_.fit(2 * records);
    if (weighted) weights_.fit(records);
  }

  template <class T>
  void transfer(const Comm& comm, const Shipment& outgoing, const T* from, T* to,
                std::size_t width) const {
    std::vector<std::span<const std::byte>> sends;
    std::vector<std::span<std::byte>> receives;
    for (std::size_t peer = 0; peer < comm.size(); ++peer) {
      const Range sent = outgoing.parts_[peer];
      sends.push_back(std::as_bytes(std::span(from + sent.begin * width, sent.size() * width)));
      receives.push_back(std::as_writable_bytes(
          std::span(to + parts_[peer].begin * width, parts_[peer].size() * width)));
    }
    comm.exchange(sends, receives);
  }

  std::vector<Range> parts_;
  Buffer<std::uint32_t> ends_;
  Buffer<double> weights_;
};

/// Collective: calls `take` with every record of `chunks`, on all ranks, that has an end here.
void deliver(const Comm& comm, std::span<EdgeChunk> chunks, const Distributed& to, bool weighted,
             absl::FunctionRef<void(const Slice&)> take) {
  if (comm.size() == 1) {
    parallel_tasks(chunks.size(), [&](std::size_t at) {
      take(whole(chunks[at]));
      chunks[at] = {};
    });
    return;
  }
  const int bits = to.buckets->shape().bits;
  std::vector<std::uint32_t> owner;
  for (Index key = 0; key < to.keys.total(); key += Index{1} << bits) {
    owner.push_back(static_cast<std::uint32_t>(to.keys.owner(key)));
  }
  std::vector<Shipment> outgoing(thread_count());
  Shipment incoming;
  const std::size_t rounds = comm.max(chunks.size());
  for (std::size_t round = 0; round < rounds; round += outgoing.size()) {
    parallel_tasks(outgoing.size(), [&](std::size_t at) {
      const EdgeChunk chunk =
          round + at < chunks.size() ? std::move(chunks[round + at]) : EdgeChunk{};
      outgoing[at].pack(whole(chunk), owner, bits, comm.size());
    });
    for (std::size_t at = 0; at < std::min(outgoing.size(), rounds - round); ++at) {
      incoming.receive(comm, outgoing[at], weighted);
      const Slice records = incoming.received();
      parallel_ranges(records.ends.size() / 2, default_grain,
                      [&](Range range) { take(records.part(range)); });
    }
  }
}

}  // namespace

int bucket_bits(Count key_count, Count arcs, std::size_t ranks) {
  constexpr Count cached_arcs = Count{1} << 16;
  const Count buckets =
      ranks * std::clamp<Count>((arcs + key_count) / ranks / cached_arcs, 64, 1024);
  return std::bit_width((key_count - 1) / buckets);
}

Distributed distribute(const Comm& comm, KeyedRecords& records) {
  ArcBuckets::Shape shape;
  shape.key_count = records.key_count;
  shape.bits = bucket_bits(records.key_count, 2 * records.records, comm.size());
  shape.weighted = records.weighted;
  const Count bucket_keys = Count{1} << shape.bits;

  Distributed result;
  result.keys = Partition({0, records.key_count});
  if (comm.size() > 1) {
    std::vector<Count> work =
        count_ends(records.chunks, shape.bits, divide_up(records.key_count, bucket_keys));
    comm.sum_each(work);
    // Among keys with gaps, there cannot be more nodes than ends.
    for (Count& ends : work) {
      ends += node_work * (records.has_gaps ? std::min(ends, bucket_keys) : bucket_keys);
    }
    result.keys = Partition::balanced(work, bucket_keys, records.key_count, comm.size());
  }
  shape.keys = result.keys.range(comm.rank());
  shape.expected_arcs = 2 * records.records / comm.size();
  result.buckets = std::make_unique<ArcBuckets>(shape);
  result.lone = Bitmap(shape.keys.size());

  const auto lone = std::ranges::partition(records.chunks, std::not_fn(&EdgeChunk::lone));
  deliver(comm, {records.chunks.begin(), lone.begin()}, result, records.weighted,
          [&](const Slice& slice) { result.buckets->add(slice.ends, slice.weights); });
  deliver(comm, lone, result, false, [&](const Slice& slice) {
    for (const std::uint32_t key : slice.ends) {
      result.lone.claim<Access::shared>(key - shape.keys.begin);
    }
  });
  records.chunks.clear();
  return result;
}

}  // namespace sixhop
