#pragma once

#include <atomic>

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/combiners.hpp"

namespace sixhop {

/// Where a wave's messages to each visible node are combined.
template <class Combiner>
class Inbox {
 public:
  using Total = Combiner::Total;

  explicit Inbox(Node nodes) : totals_(nodes, Combiner::identity), unread_(nodes) {}

  /// Returns true for the one message that gives `node` something to take.
  template <Access access>
  bool offer(Node node, Total message) {
    if constexpr (access == Access::shared) {
      const std::atomic_ref total(totals_[node]);
      Total seen = total.load(std::memory_order_relaxed);
      while (true) {
        const Total combined = Combiner::combine(seen, message);
        if (combined == seen) return false;
        if (total.compare_exchange_weak(seen, combined, std::memory_order_relaxed)) break;
      }
    } else {
      const Total combined = Combiner::combine(totals_[node], message);
      if (combined == totals_[node]) return false;
      totals_[node] = combined;
    }
    return unread_.claim<access>(node);
  }

  template <Access access>
  Total take(Node node) {
    unread_.reset<access>(node);
    // What stays behind stops worse messages at the sender, before they reach the network.
    if constexpr (Combiner::only_improvements) return totals_[node];
    return std::exchange(totals_[node], Combiner::identity);
  }

  void prefetch(Node node) const { __builtin_prefetch(&totals_[node]); }

 private:
  Buffer<Total> totals_;
  Bitmap unread_;
};

template <>
class Inbox<Signal> {
 public:
  explicit Inbox(Node nodes) : heard_(nodes) {}

  template <Access access>
  bool offer(Node node, Signal /*message*/) {
    return heard_.claim<access>(node);
  }

  template <Access access>
  Signal take(Node /*node*/) {
    return {};
  }

  [[nodiscard]] Bitmap& heard() { return heard_; }

 private:
  Bitmap heard_;
};

}  // namespace sixhop
