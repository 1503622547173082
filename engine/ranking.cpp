#include "sixhop/engine/ranking.hpp"

#include <numeric>

#include "sixhop/engine/random.hpp"
#include "sixhop/engine/sort.hpp"

namespace sixhop {
namespace {

using Key = __uint128_t;

Node payload(Key key) { return static_cast<Node>(key); }

/// `parts` - 1 keys that cut `keys` into near-equal parts; with `comm`, those of all ranks.
std::vector<Key> choose_splitters(const Comm* comm, std::span<const Key> keys, std::size_t parts) {
  constexpr std::size_t samples_per_part = 64;
  const Count total = comm != nullptr ? comm->sum(keys.size()) : keys.size();
  std::vector<Key> samples(divide_up(keys.size() * samples_per_part * parts, total));
  Random random(0, 0);
  for (Key& sample : samples) sample = keys[random.below(keys.size())];
  if (comm != nullptr) samples = comm->concatenate(samples);
  sort_numbers(samples);
  std::vector<Key> splitters(parts - 1);
  for (std::size_t part = 1; part < parts; ++part) {
    splitters[part - 1] = samples[part * samples.size() / parts];
  }
  return splitters;
}

/// Deals the keys into buckets that fit the cache, and sorts those on all threads.
Buffer<Key> sort_on_threads(Buffer<Key> keys) {
  constexpr std::size_t buckets = 64;
  if (keys.size() < buckets * 1024 || thread_count() == 1) {
    sort_numbers(keys);
    return keys;
  }
  const std::vector<Key> splitters = choose_splitters(nullptr, keys, buckets);
  const std::size_t tasks = thread_count();
  std::vector<std::array<std::size_t, buckets>> next(tasks);
  Buffer<std::uint8_t> bucket_of(keys.size());
  parallel_tasks(tasks, [&](std::size_t task) {
    const Range part = even_part(keys.size(), task, tasks);
    std::array<std::size_t, buckets> counts{};
    for (std::size_t at = part.begin; at < part.end; ++at) {
      std::size_t bucket = 0;
      for (std::size_t half = buckets / 2; half > 0; half /= 2) {
        bucket += half * std::size_t{splitters[bucket + half - 1] < keys[at]};
      }
      bucket_of[at] = static_cast<std::uint8_t>(bucket);
      ++counts[bucket];
    }
    next[task] = counts;
  });
  std::array<std::size_t, buckets + 1> starts{};
  for (std::size_t bucket = 0, at = 0; bucket < buckets; starts[++bucket] = at) {
    for (auto& counts : next) at += std::exchange(counts[bucket], at);
  }
  Buffer<Key> sorted(keys.size());
  parallel_tasks(tasks, [&](std::size_t task) {
    const Range part = even_part(keys.size(), task, tasks);
    std::array<std::size_t, buckets> places = next[task];
    for (std::size_t at = part.begin; at < part.end; ++at)
      sorted[places[bucket_of[at]]++] = keys[at];
  });
  parallel_tasks(buckets, [&](std::size_t bucket) {
    sort_numbers(std::span(sorted.data() + starts[bucket], sorted.data() + starts[bucket + 1]));
  });
  return sorted;
}

/// Collective: sends each rank its part of the keys, and learns where they stand among all that it
/// gets. `before` keys of the whole graph precede these. Returns how many all ranks have placed.
Count place_parts(const Comm& comm, std::vector<std::vector<Key>> parts, Count before,
                  std::uint32_t* places) {
  parts = comm.all_to_all(std::move(parts));
  std::size_t count = 0;
  for (const std::vector<Key>& part : parts) count += part.size();
  Buffer<Key> merged(count);
  std::vector<std::vector<std::uint32_t>> replies(comm.size());
  Key* next = merged.data();
  for (std::size_t from = 0; from < comm.size(); ++from) {
    replies[from].reserve(parts[from].size());
    for (const Key key : std::exchange(parts[from], {})) *next++ = key >> 32 << 32 | from;
  }
  const Partition landed = Partition::of_counts(comm, count);
  auto place = static_cast<std::uint32_t>(before + landed.range(comm.rank()).begin);
  for (const Key key : sort_on_threads(std::move(merged))) replies[payload(key)].push_back(place++);
  for (const auto& reply : comm.all_to_all(std::move(replies))) {
    places = std::ranges::copy(reply, places).out;
  }
  return landed.total();
}

/// Collective: a sample sort, in rounds so that the keys in flight are a small share of all.
void find_places(const Comm& comm, Buffer<Key> sorted, std::uint32_t* places) {
  const std::size_t rounds = std::clamp<Count>(comm.sum(sorted.size()) / comm.size() >> 8, 1, 16);
  std::vector<Key> splitters = choose_splitters(&comm, sorted, rounds * comm.size());
  splitters.push_back(~Key{0});
  std::size_t done = 0;
  Count placed = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    std::uint32_t* const first_place = places + done;
    std::vector<std::vector<Key>> parts;
    for (const Key splitter : std::span(splitters).subspan(round * comm.size(), comm.size())) {
      Key* const begin = sorted.data() + done;
      done += parts.emplace_back(begin, std::upper_bound(begin, sorted.end(), splitter)).size();
    }
    sorted.release_front(done);
    placed += place_parts(comm, std::move(parts), placed, first_place);
  }
}

}  // namespace

Ranking rank_keys(const Comm& comm, Buffer<Key> keys) {
  keys = sort_on_threads(std::move(keys));
  Ranking ranking{Buffer<Node>(keys.size()), Buffer<std::uint32_t>(keys.size())};
  parallel_for(keys.size(), [&](std::size_t at) { ranking.nodes[at] = payload(keys[at]); });
  if (comm.size() > 1) {
    find_places(comm, std::move(keys), ranking.places.data());
  } else {
    std::ranges::iota(ranking.places, 0U);
  }
  return ranking;
}

}  // namespace sixhop
