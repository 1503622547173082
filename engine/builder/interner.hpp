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
/// Lookups miss the cache, so they come in batches whose memory is fetched ahead; and a string of
/// up to eight bytes is its own key, so that short names and sparse numbers cost one miss.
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
    std::uint64_t key;   ///< the text itself if it fits, else its hash
    std::uint32_t size;  ///< one more than the text's, so that zero marks a free entry
    std::uint32_t at;
  };

  struct alignas(128) Shard {
    std::mutex mutex;
    Buffer<Entry> table{16};
    TextList texts;

    [[nodiscard]] std::size_t home(const Entry& entry) const;
    std::uint32_t find_or_add(const Entry& sought, std::string_view text);
    void grow();
  };

  std::array<Shard, shard_count> shards_;
};

}  // namespace sixhop
