#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "sixhop/engine/types.hpp"

namespace sixhop {

/// Adds up values by key for one node at a time, in a table no larger than that node needs.
template <class Value>
class SumsByKey {
 public:
  struct Entry {
    std::uint32_t key;
    std::uint32_t slot;
    Value value;
  };

  /// Forgets everything, and makes room for so many keys.
  void start(std::size_t most_keys) {
    for (const Entry& entry : entries()) slots_[entry.slot] = 0;
    size_ = 0;
    // A sparse table has few collisions, but only a small one stays in the cache.
    const std::size_t slots = std::bit_ceil(std::clamp<std::size_t>(
        std::min<std::size_t>(16 * most_keys, 8192), 2 * most_keys + 2, std::size_t{1} << 32));
    shift_ = 64 - std::countr_zero(slots);
    mask_ = static_cast<std::uint32_t>(slots - 1);
    if (slots_.size() < slots) slots_.resize(slots);
    if (entries_.size() <= most_keys) entries_.resize(most_keys + 1);
  }

  /// The value of `key`, which starts as zero.
  Value& operator[](std::uint32_t key) {
    for (auto slot = static_cast<std::uint32_t>(key * 0x9e3779b97f4a7c15 >> shift_);;
         slot = (slot + 1) & mask_) {
      const std::uint32_t at = slots_[slot];
      if (at == 0) {
        slots_[slot] = static_cast<std::uint32_t>(++size_);
        return (entries_[size_] = {key, slot, Value{}}).value;
      }
      if (entries_[at].key == key) return entries_[at].value;
    }
  }

  /// In the order in which their keys first came. The caller may reorder them before `start`.
  [[nodiscard]] std::span<Entry> entries() { return {entries_.data() + 1, size_}; }

 private:
  std::vector<std::uint32_t> slots_;
  std::vector<Entry> entries_{1};  ///< from 1
  std::size_t size_ = 0;
  int shift_ = 63;
  std::uint32_t mask_ = 1;
};

}  // namespace sixhop
