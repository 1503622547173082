#pragma once

#include <atomic>

#include "sixhop/engine/buffer.hpp"

namespace sixhop {

/// What a rank knows of each visible node while a graph is rebuilt. At two bits a node it stays in
/// the cache, and settles most arcs without a look at the larger arrays.
class Presence {
 public:
  enum State : std::uint8_t { absent = 0, in_giant = 1, unsettled = 3 };

  explicit Presence(Node nodes) : words_(divide_up(nodes, per_word)) {}

  [[nodiscard]] const std::uint64_t* words() const { return words_.data(); }
  static unsigned state(const std::uint64_t* words, Node node) {
    return words[node / per_word] >> shift(node) & 3;
  }

  /// Only one thread may call it.
  void arrive(Node node) { words_[node / per_word] |= std::uint64_t{unsettled} << shift(node); }

  /// The node must have arrived.
  void join_giant(Node node) {
    const std::atomic_ref word(words_[node / per_word]);
    const std::uint64_t bit = std::uint64_t{unsettled - in_giant} << shift(node);
    if ((word.load(std::memory_order_relaxed) & bit) != 0)
      word.fetch_and(~bit, std::memory_order_relaxed);
  }

  void forget_giant() {
    for (std::uint64_t& word : words_) word |= (word & 0x5555555555555555) << 1;
  }

 private:
  static constexpr Node per_word = 32;
  static Node shift(Node node) { return 2 * (node % per_word); }

  Buffer<std::uint64_t> words_;
};

}  // namespace sixhop
