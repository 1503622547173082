#pragma once

#include <array>

#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Supersteps in which each node merges its neighbours' wide values, such as sets, into its own.
///
/// `Merge` has a `Value` that starts as zeros, and `merge(into, other)`, for which neither order
/// nor repeats may matter. Only values that have changed are read or sent.
template <class Merge>
class Flood {
 public:
  using Value = Merge::Value;

  static constexpr double bytes_per_node = 2 * sizeof(Value) + 1;
  static constexpr double bytes_per_ghost = sizeof(Value) + 9;

  /// Values leave a node on `side`: `Side::in` sends them against the arcs.
  explicit Flood(const Graph& graph, Side side = Side::out)
      : graph_(&graph),
        side_(side),
        values_(NodeArray<Value>::with_ghosts(graph)),
        next_(graph.linked()),
        changed_(graph.visible()),
        changing_(graph.visible()),
        used_(graph.visible()),
        full_(graph.visible()) {}

  /// After changing a node's value, call `announce`.
  [[nodiscard]] NodeArray<Value>& values() { return values_; }

  /// Makes the next step send the value of `node`. Only one thread may call it.
  void announce(Node node) {
    changed_.set(node);
    sending_arcs_ += graph_->adjacency(side_).degree(node);
  }

  void announce_all() {
    for (std::size_t at = 0; at * 64 < graph_->linked(); ++at)
      changed_.word(at) = Bitmap::within(at, {0, graph_->linked()});
    sending_arcs_ = graph_->adjacency(side_).arc_count();
  }

  /// Makes all values zero, at a cost in proportion to those that are not.
  void clear() {
    note_used();
    parallel_ranges(graph_->visible(), default_grain, [&](Range nodes) {
      used_.for_each(nodes, [&](std::size_t node) { values_[node] = {}; });
    });
    for (Bitmap* bits : {&used_, &changed_, &full_}) bits->clear();
    sending_arcs_ = 0;
  }

  /// Collective. Calls `grown(node, before, after)` for each change, on the listener of the thread
  /// that finds it. A node whose value `is_full` hears nothing more until `clear`.
  template <class IsFull, class Listener>
  void step(IsFull is_full, PerThread<Listener>& listeners) {
    const Count sending = graph_->comm().sum(sending_arcs_);
    const bool sparse = sending < graph_->node_count() / 2;
    if (sparse) mark_neighbours(*graph_, side_, changed_, sending_arcs_, changing_);
    show_to_ghosts(*graph_, opposite(side_), changed_, values_.data());
    note_used();

    const std::size_t first_quota = sending > graph_->arc_count() / 4 ? 8 : 64;
    const Adjacency::Runs runs(graph_->adjacency(opposite(side_)), graph_->linked());
    parallel_tasks(runs.size(), [&](std::size_t run) {
      with_best_instructions(
          [&] { pull(runs[run], sparse, first_quota, is_full, listeners.mine()); });
    });
    std::swap(changed_, changing_);
    changing_.clear();
    sending_arcs_ = parallel_sum_tasks(runs.size(), [&](std::size_t run) {
      Count arcs = 0;
      changed_.for_each(runs[run], [&](std::size_t node) {
        values_[node] = next_[node];
        arcs += graph_->adjacency(side_).degree(static_cast<Node>(node));
      });
      return arcs;
    });
  }

 private:
  static constexpr std::size_t most_picks = 8192;
  static constexpr std::size_t block_nodes = 128;
  static constexpr std::size_t ahead = 48;

  struct Puller {
    Value value;
    Range arcs;
    Node node;
    Node picks_end;
  };

  void note_used() {
    for (std::size_t at = 0; at < used_.word_count(); ++at) used_.word(at) |= changed_.word(at);
  }

  template <class IsFull, class Listener>
  void pull(Range nodes, bool sparse, std::size_t first_quota, IsFull is_full, Listener& grown) {
    const Adjacency& senders = graph_->adjacency(opposite(side_));
    std::array<Puller, block_nodes> block;
    std::size_t size = 0;
    for (std::size_t at = divide_up(nodes.begin, 64); at * 64 < nodes.end; ++at) {
      const std::uint64_t marked = std::exchange(changing_.word(at), 0);
      const std::uint64_t wanted = sparse ? marked : Bitmap::within(at, nodes);
      for_each_bit(wanted & ~full_.word(at), at * 64, [&](std::size_t found) {
        const auto node = static_cast<Node>(found);
        block[size++] = {values_[node], senders.arcs(node), node, 0};
      });
      if (size + 64 > block_nodes) {
        pull_block(std::span(block).first(std::exchange(size, 0)), first_quota, is_full, grown);
      }
    }
    pull_block(std::span(block).first(size), first_quota, is_full, grown);
  }

  /// Nodes take turns of a few arcs each. The changed neighbours of a whole turn are listed first,
  /// so that their values can be fetched far ahead although any node may leave early.
  template <class IsFull, class Listener>
  void pull_block(std::span<Puller> block, std::size_t quota, IsFull is_full, Listener& grown) {
    const Node* const senders = graph_->adjacency(opposite(side_)).targets.data();
    const Value* const values = values_.data();
    const std::uint64_t* const changed = changed_.words();
    std::array<Node, most_picks + ahead> picks;
    for (; !block.empty(); quota = std::min(2 * quota, most_picks)) {
      Node count = 0;
      const std::size_t turn = std::min(quota, most_picks / block.size());
      for (Puller& one : block) {
        const Range arcs{one.arcs.begin, std::min(one.arcs.end, one.arcs.begin + turn)};
        for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
          const Node sender = picks[count] = senders[arc];
          count += static_cast<Node>(changed[sender / 64] >> (sender % 64) & 1);
        }
        one.arcs.begin = arcs.end;
        one.picks_end = count;
      }
      std::fill_n(&picks[count], ahead, 0);
      for (std::size_t at = 0; at < ahead; ++at) __builtin_prefetch(values + picks[at]);

      std::size_t kept = 0;
      std::size_t at = 0;
      for (const Puller& one : block) {
        Value value = one.value;
        for (const std::size_t end = one.picks_end; at < end; ++at) {
          __builtin_prefetch(values + picks[at + ahead]);
          Merge::merge(value, values[picks[at]]);
        }
        const Node node = one.node;
        if (is_full(value)) {
          full_.set(node);
        } else if (one.arcs.size() > 0) {
          block[kept++] = {value, one.arcs, node, 0};
          continue;
        }
        if (!differs(value, values[node])) continue;
        next_[node] = value;
        changing_.set(node);
        grown(node, values[node], value);
      }
      block = block.first(kept);
    }
  }

  /// Unlike `!=`, this stays in vector registers.
  static bool differs(const Value& left, const Value& right) {
    using Word = Value::value_type;
    Word bits = 0;
    for (std::size_t at = 0; at < left.size(); ++at)
      bits |= static_cast<Word>(left[at] ^ right[at]);
    return bits != 0;
  }

  const Graph* graph_;
  Side side_;
  NodeArray<Value> values_;
  Buffer<Value> next_;
  Bitmap changed_;
  Bitmap changing_;
  Bitmap used_;
  Bitmap full_;
  Count sending_arcs_ = 0;
};

}  // namespace sixhop
