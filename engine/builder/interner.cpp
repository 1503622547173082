#include "sixhop/engine/builder/interner.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <boost/endian/conversion.hpp>
#include <random>
#include <vector>

#include "sixhop/engine/random.hpp"

namespace sixhop {

std::uint64_t Interner::draw_seed() {
  std::random_device device;
  return std::uint64_t{device()} << 32 | device();
}

[[gnu::always_inline]] inline Interner::Entry Interner::entry_for(std::string_view text,
                                                                  std::uint32_t at) const {
  constexpr std::uint32_t is_hash = 0x80;
  const std::size_t size = text.size();
  if (size > 11) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(text.data(), size, seed_);
    return {hash.low64, static_cast<std::uint32_t>(hash.high64) | is_hash, at};
  }
  const auto four_at = [&](std::size_t offset) -> std::uint64_t {
    return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&text[offset]));
  };
  std::uint64_t key = 0;
  std::uint64_t more_key = size + 1;
  if (size < 4) {
    for (const char byte : text) key = key << 8 | static_cast<unsigned char>(byte);
  } else {
    key = four_at(0) << 32 | four_at(std::min<std::size_t>(size, 8) - 4);
    more_key |= four_at(size - 4) & 0xffffff00;
  }
  // This is one-to-one for each `more_key`, and spreads the keys over the table.
  return {mix(key + more_key * (seed_ | 1)), static_cast<std::uint32_t>(more_key), at};
}

std::size_t Interner::Shard::home(const Entry& entry) const {
  // A search starts at the head of a cache line, so that it seldom needs a second.
  return entry.key / shard_count & (table.size() - 4);
}

void Interner::Shard::grow() {
  const Buffer<Entry> old = std::exchange(table, Buffer<Entry>(table.size() * 2));
  for (const Entry& entry : old) {
    if (entry.more_key == 0) continue;
    std::size_t at = home(entry);
    while (table[at].more_key != 0) at = (at + 1) & (table.size() - 1);
    table[at] = entry;
  }
}

[[gnu::always_inline]] inline std::uint32_t Interner::Shard::find_or_add(const Entry& sought,
                                                                         const TextList& batch) {
  const auto matches = [&](const Entry& entry) {
    return ((entry.key ^ sought.key) | (entry.more_key ^ sought.more_key)) == 0;
  };
  std::size_t at = home(sought);
  // Which entry of the line it is cannot be predicted, so no branch depends on that.
  for (std::size_t line = at, way = 1; way < 4; ++way) at += matches(table[line + way]) ? way : 0;
  for (; table[at].more_key != 0; at = (at + 1) & (table.size() - 1)) {
    if (matches(table[at])) return table[at].at;
  }
  if (texts.size() >= max_nodes / shard_count) {
    throw failure("one rank has met more than {} ids; use more ranks", max_nodes);
  }
  const auto added = static_cast<std::uint32_t>(texts.size());
  table[at] = {sought.key, sought.more_key, added};
  texts.push_back(batch[sought.at]);
  if (texts.size() * 8 > table.size() * 5) grow();
  return added;
}

void Interner::intern(const TextList& texts, std::uint32_t* numbers) {
  thread_local std::array<std::vector<Entry>, shard_count> scratch;
  auto& batches = scratch;
  for (std::vector<Entry>& batch : batches) batch.clear();
  for (std::uint32_t at = 0; at < texts.size(); ++at) {
    const Entry entry = entry_for(texts[at], at);
    batches[entry.key % shard_count].emplace_back() = entry;
  }
  constexpr std::size_t ahead = 24;
  const std::size_t first_shard = thread_index() * shard_count / thread_count();
  for (std::size_t turn = 0; turn < shard_count; ++turn) {
    const std::size_t number = (first_shard + turn) % shard_count;
    const std::span<const Entry> batch = batches[number];
    Shard& shard = shards_[number];
    const std::lock_guard lock(shard.mutex);
    for (std::size_t at = 0; at < batch.size() + ahead; ++at) {
      if (at < batch.size()) __builtin_prefetch(&shard.table[shard.home(batch[at])]);
      if (at < ahead) continue;
      const Entry& sought = batch[at - ahead];
      const std::size_t found = shard.find_or_add(sought, texts);
      numbers[sought.at] = static_cast<std::uint32_t>(found * shard_count + number);
    }
  }
}

void Interner::seal() {
  for (Shard& shard : shards_) shard.table = {};
}

std::size_t Interner::bound() const {
  std::size_t longest = 0;
  for (const Shard& shard : shards_) longest = std::max(longest, shard.texts.size());
  return longest * shard_count;
}

}  // namespace sixhop
