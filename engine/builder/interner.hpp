#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "sixhop/engine/buffer.hpp"
#include "sixhop/engine/text_list.hpp"

namespace sixhop {

/// Gives each distinct string that one rank meets a small number. Threads may use it together.
///
/// A lookup costs one cache miss, which is fetched ahead, because a string is known by a key of 12
/// bytes: itself if it fits, else a hash with a random seed. The chance that two of a billion long
/// strings share a key is about 1 in 10^11.
class Interner {
 public:
  /// Writes the number of each of `texts` to `numbers`.
  void intern(const TextList& texts, std::uint32_t* numbers);
  /// Frees what only `intern` needs.
  void seal();

  /// All numbers are below this, and most numbers below it are in use.
  [[nodiscard]] std::size_t bound() const;
  [[nodiscard]] std::string_view text(std::uint32_t number) const {
    return shards_[number % shard_count].texts[number / shard_count];
  }

  /// Calls `visit(number, text)` for each string.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t shard = 0; shard < shard_count; ++shard) {
      const TextList& texts = shards_[shard].texts;
      for (std::size_t at = 0; at < texts.size(); ++at) {
        visit(static_cast<std::uint32_t>(at * shard_count + shard), texts[at]);
      }
    }
  }

 private:
  static constexpr std::size_t shard_count = 16;

  struct Entry {
    std::uint64_t key;
    std::uint32_t more_key;  ///< zero only in a free entry
    std::uint32_t at;
  };

  struct alignas(128) Shard {
    std::mutex mutex;
    Buffer<Entry> table{16};
    TextList texts;

    [[nodiscard]] std::size_t home(const Entry& entry) const;
    std::uint32_t find_or_add(const Entry& sought, const TextList& batch);
    void grow();
  };

  [[nodiscard]] static std::uint64_t draw_seed();
  [[nodiscard]] Entry entry_for(std::string_view text, std::uint32_t at) const;

  std::uint64_t seed_ = draw_seed();
  std::array<Shard, shard_count> shards_;
};

}  // namespace sixhop
