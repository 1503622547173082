#include "sixhop/engine/builder/interner.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>
#include <vector>

#include "sixhop/engine/random.hpp"

namespace sixhop {
namespace {

bool is_own_key(std::string_view text) { return text.size() <= sizeof(std::uint64_t); }

std::uint64_t key_of(std::string_view text) {
  if (!is_own_key(text)) return XXH3_64bits(text.data(), text.size());
  std::uint64_t key = 0;
  if (text.size() < 4) {
    for (const char byte : text) key = key << 8 | static_cast<unsigned char>(byte);
    return key;
  }
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::memcpy(&first, text.data(), 4);
  std::memcpy(&last, text.data() + text.size() - 4, 4);
  return std::uint64_t{first} << 32 | last;
}

}  // namespace

std::size_t Interner::Shard::home(const Entry& entry) const {
  return mix(entry.key) / shard_count & (table.size() - 1);
}

void Interner::Shard::grow() {
  const Buffer<Entry> old = std::exchange(table, Buffer<Entry>(table.size() * 2));
  for (const Entry& entry : old) {
    if (entry.size == 0) continue;
    std::size_t at = home(entry);
    while (table[at].size != 0) at = (at + 1) & (table.size() - 1);
    table[at] = entry;
  }
}

std::uint32_t Interner::Shard::find_or_add(const Entry& sought, std::string_view text) {
  std::size_t at = home(sought);
  for (; table[at].size != 0; at = (at + 1) & (table.size() - 1)) {
    const Entry& entry = table[at];
    if (entry.key == sought.key && entry.size == sought.size &&
        (is_own_key(text) || texts[entry.at] == text)) {
      return entry.at;
    }
  }
  if (texts.size() >= max_nodes / shard_count) {
    throw failure("one rank has met more than {} ids; use more ranks", max_nodes);
  }
  const auto added = static_cast<std::uint32_t>(texts.size());
  table[at] = {sought.key, sought.size, added};
  texts.push_back(text);
  if (texts.size() * 8 > table.size() * 5) grow();
  return added;
}

void Interner::intern(const TextList& texts, std::uint32_t* numbers) {
  thread_local std::array<std::vector<Entry>, shard_count> batches;
  for (std::vector<Entry>& batch : batches) batch.clear();
  for (std::uint32_t at = 0; at < texts.size(); ++at) {
    const std::uint64_t key = key_of(texts[at]);
    batches[mix(key) % shard_count].push_back(
        {key, static_cast<std::uint32_t>(texts[at].size() + 1), at});
  }
  constexpr std::size_t ahead = 12;
  const std::size_t first_shard = thread_index() * shard_count / thread_count();
  for (std::size_t turn = 0; turn < shard_count; ++turn) {
    const std::size_t number = (first_shard + turn) % shard_count;
    const std::vector<Entry>& batch = batches[number];
    Shard& shard = shards_[number];
    const std::lock_guard lock(shard.mutex);
    const auto likely_match = [&](std::size_t at) -> const Entry* {
      if (at >= batch.size() || batch[at].size <= sizeof(std::uint64_t) + 1) return nullptr;
      const Entry& entry = shard.table[shard.home(batch[at])];
      return entry.size != 0 ? &entry : nullptr;
    };
    for (std::size_t at = 0; at < batch.size(); ++at) {
      if (at + 3 * ahead < batch.size()) {
        __builtin_prefetch(&shard.table[shard.home(batch[at + 3 * ahead])]);
      }
      if (const Entry* entry = likely_match(at + 2 * ahead)) {
        __builtin_prefetch(&shard.texts.ends()[entry->at]);
      }
      if (const Entry* entry = likely_match(at + ahead)) {
        __builtin_prefetch(shard.texts[entry->at].data());
      }
      const std::size_t found = shard.find_or_add(batch[at], texts[batch[at].at]);
      numbers[batch[at].at] = static_cast<std::uint32_t>(found * shard_count + number);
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
