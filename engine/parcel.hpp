// News about some of the nodes that two ranks share. It travels as values only, as a bitmap and
// values, or as offsets and values, whichever is smallest (Dathathri et al. 2018).
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "sixhop/engine/bitmap.hpp"

namespace sixhop {

template <class Value>
class Parcel {
 public:
  /// `offsets` are ascending and below `shared`. `value_at(offset)` is called once for each.
  template <class ValueAt>
  static std::string pack(std::span<const Node> offsets, std::size_t shared, ValueAt value_at) {
    if (offsets.empty()) return {};
    const auto count = static_cast<Node>(offsets.size());
    const std::size_t index = index_bytes(count, shared);
    std::string bytes(sizeof(Node) + index + count * value_bytes, '\0');
    char* next = bytes.data();
    std::memcpy(next, &count, sizeof(Node));
    next += sizeof(Node);
    if (index == offsets.size_bytes()) {
      std::memcpy(next, offsets.data(), index);
    } else if (index > 0) {
      std::uint64_t word = 0;
      Node last = 0;
      for (const Node offset : offsets) {
        word = (offset / 64 == last / 64 ? word : 0) | std::uint64_t{1} << (offset % 64);
        std::memcpy(next + offset / 64 * sizeof(word), &word, sizeof(word));
        last = offset;
      }
    }
    next += index;
    if constexpr (value_bytes > 0) {
      for (const Node offset : offsets) {
        const Value value = value_at(offset);
        std::memcpy(next, &value, value_bytes);
        next += value_bytes;
      }
    }
    return bytes;
  }

  /// For news without values. `word_from(offset)` gives the bits from there on; any past `shared`
  /// are ignored.
  template <class WordFrom>
  static std::string pack_words(std::size_t shared, WordFrom word_from) {
    static_assert(value_bytes == 0);
    std::vector<std::uint64_t> words(divide_up(shared, 64));
    Node count = 0;
    for (std::size_t at = 0; at < words.size(); ++at) {
      words[at] = word_from(at * 64) & Bitmap::within(at, {0, shared});
      count += static_cast<Node>(std::popcount(words[at]));
    }
    if (count > 0 && is_bitmap(count, shared)) {
      std::string bytes(reinterpret_cast<const char*>(&count), sizeof(Node));
      return bytes.append(reinterpret_cast<const char*>(words.data()),
                          words.size() * sizeof(words[0]));
    }
    std::vector<Node> offsets;
    for (std::size_t at = 0; at < words.size(); ++at) {
      for_each_bit(words[at], at * 64,
                   [&](std::size_t offset) { offsets.push_back(static_cast<Node>(offset)); });
    }
    return pack(offsets, shared, [](Node) { return Value{}; });
  }

  /// For news without values: sets bit `first` + offset for each entry.
  static void unpack_into(const std::string& bytes, std::size_t shared, Bitmap& bits,
                          std::size_t first) {
    if (bytes.empty() || !is_bitmap(read<Node>(bytes.data()), shared)) {
      unpack(bytes, shared, [&](std::size_t offset, Value) { bits.set(first + offset); });
      return;
    }
    for (std::size_t offset = 0; offset < shared; offset += 64) {
      bits.set_from(first + offset, read<std::uint64_t>(&bytes[sizeof(Node) + offset / 8]));
    }
  }

  /// Calls `visit(offset, value)` for each entry.
  template <class Visit>
  static void unpack(const std::string& bytes, std::size_t shared, Visit visit) {
    if (bytes.empty()) return;
    const auto count = read<Node>(bytes.data());
    const std::size_t index = index_bytes(count, shared);
    const char* const entries = bytes.data() + sizeof(Node);
    const char* values = entries + index;
    const auto emit = [&](std::size_t offset) {
      visit(offset, read<Value>(values));
      values += value_bytes;
    };
    if (index == 0) {
      for (std::size_t offset = 0; offset < shared; ++offset) emit(offset);
    } else if (index == count * sizeof(Node)) {
      for (std::size_t at = 0; at < index; at += sizeof(Node)) emit(read<Node>(entries + at));
    } else {
      for (std::size_t at = 0; at < index; at += sizeof(std::uint64_t)) {
        for_each_bit(read<std::uint64_t>(entries + at), at * 8, emit);
      }
    }
  }

 private:
  static constexpr std::size_t value_bytes = std::is_empty_v<Value> ? 0 : sizeof(Value);

  static std::size_t index_bytes(std::size_t count, std::size_t shared) {
    if (count == shared) return 0;
    return std::min(count * sizeof(Node), divide_up(shared, 64) * sizeof(std::uint64_t));
  }

  static bool is_bitmap(std::size_t count, std::size_t shared) {
    return count != shared && index_bytes(count, shared) != count * sizeof(Node);
  }

  template <class T>
  static T read(const char* bytes) {
    T value{};
    if constexpr (!std::is_empty_v<T>) std::memcpy(&value, bytes, sizeof(T));
    return value;
  }
};

}  // namespace sixhop
