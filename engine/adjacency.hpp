#pragma once

#include <array>
#include <cstdint>
#include <ranges>
#include <span>

#include "sixhop/engine/buffer.hpp"

namespace sixhop {

/// Which arcs of a node: those that leave it, or those that enter it.
enum class Side : std::uint8_t { out, in };

constexpr Side opposite(Side side) { return side == Side::out ? Side::in : Side::out; }

/// How the records of one edge make its weight.
enum class WeightRule : std::uint8_t { total, least, count };

inline constexpr std::array weight_rules{WeightRule::total, WeightRule::least, WeightRule::count};

template <class T>
struct PerRule {
  std::array<T, weight_rules.size()> values{};

  T& operator[](WeightRule rule) { return values[static_cast<std::size_t>(rule)]; }
  const T& operator[](WeightRule rule) const { return values[static_cast<std::size_t>(rule)]; }
};

/// The rules that a graph keeps weights for.
struct WeightRules : PerRule<bool> {
  static WeightRules only(WeightRule rule) {
    WeightRules rules;
    rules[rule] = true;
    return rules;
  }

  [[nodiscard]] bool any() const { return values[0] || values[1] || values[2]; }

  template <class Visit>
  void each(Visit visit) const {
    for (const WeightRule rule : weight_rules) {
      if ((*this)[rule]) visit(rule);
    }
  }
};

/// The neighbours of a rank's nodes. Each list is in the order of global indices, without
/// repeats, so it is the same on any rank count. A loop appears once.
struct Adjacency {
  /// `targets` ends with this many zeros, so that kernels can prefetch past the last arc.
  static constexpr std::size_t padding = 512;

  Buffer<Count> offsets;
  Buffer<Node> targets;
  PerRule<Buffer<double>> weights;
  /// Whether lists that lie together name nodes that lie far apart, so that prefetching pays.
  bool scattered = false;

  [[nodiscard]] Count arc_count() const { return offsets[offsets.size() - 1]; }
  [[nodiscard]] Range arcs(Node node) const { return {offsets[node], offsets[node + 1]}; }
  [[nodiscard]] Count degree(Node node) const { return arcs(node).size(); }
  [[nodiscard]] std::span<const Node> neighbours(Node node) const {
    return {targets.data() + offsets[node], degree(node)};
  }

  /// For a loop over `nodes` that has reached `at`: starts loading the lists that it will soon
  /// read. GCC drops a call that only prefetches, unless it is inlined.
  template <std::size_t lines = 1>
  [[gnu::always_inline]] void prefetch_ahead(std::span<const Node> nodes, std::size_t at) const {
    if (at + 16 >= nodes.size()) return;
    __builtin_prefetch(&offsets[nodes[at + 16]]);
    const Node* const soon = &targets[offsets[nodes[at + 8]]];
    // Long lists are read once, and should not push out what they point to.
    for (std::size_t line = 0; line < lines; ++line)
      __builtin_prefetch(soon + 16 * line, 0, lines > 1 ? 0 : 3);
  }

  /// Cuts nodes [0, count) into runs of like work for threads, at multiples of 64.
  class Runs {
   public:
    Runs(const Adjacency& adjacency, Node count) : offsets_(&adjacency.offsets), count_(count) {}

    [[nodiscard]] std::size_t size() const { return divide_up(work_before(count_), run_work); }
    Range operator[](std::size_t run) const { return {start(run), start(run + 1)}; }

   private:
    static constexpr Count run_work = Count{1} << 17;

    [[nodiscard]] Count work_before(Node node) const { return (*offsets_)[node] + Count{4} * node; }

    [[nodiscard]] std::size_t start(std::size_t run) const {
      const std::ranges::iota_view<Node, Node> words(0, static_cast<Node>(divide_up(count_, 64)));
      const auto word = std::ranges::partition_point(
          words, [&](Node at) { return work_before(at * 64) < run * run_work; });
      return std::min<std::size_t>(count_, static_cast<std::size_t>(word - words.begin()) * 64);
    }

    const Buffer<Count>* offsets_;
    Node count_;
  };
};

}  // namespace sixhop
