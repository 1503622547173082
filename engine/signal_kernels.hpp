// The two ways to spread a signal from many nodes at once. Both work on whole bitmaps.
#pragma once

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Sets the bits in `hearing` of the owned `nodes` that are not in `heard` and have a neighbour in
/// `active`. `nodes` must begin at a whole word.
void pull_signals(const Adjacency& senders, const Bitmap& active, const Bitmap& heard, Range nodes,
                  Bitmap& hearing);

/// Pushes without atomics: each thread marks a bitmap of its own.
class SignalPusher {
 public:
  SignalPusher(const Graph& graph, Side side) : graph_(&graph), side_(side) {}

  /// Collective: sets the bits in `hearing` of the owned nodes that are not in `heard` and that one
  /// of `senders`, on any rank, has an arc to. Adds the ghosts that it tells to `heard`.
  void push(std::span<const Node> senders, Bitmap& heard, Bitmap& hearing);

 private:
  void tell_owners(Bitmap& heard, Bitmap& hearing) const;

  const Graph* graph_;
  Side side_;
  PerThread<Bitmap> marks_;
};

}  // namespace sixhop
