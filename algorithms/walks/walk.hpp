// Random walks. Walker w starts at start number w mod the number of starts, and all that it draws
// depends only on the seed, w and its step. Walkers go in batches that fit the memory budget.
//
// A kind of walk is a struct with these members; kinds.hpp has examples.
//
//   static constexpr bool remembers;                  whether `Proposal::returns` and the
//                                                     verdicts about links are used
//   Verdict judge(const Proposal&, Random&) const;    called on many threads at once
#pragma once

#include "sixhop/algorithms/walks/walkers.hpp"

namespace sixhop {

struct Walks {
  Count steps = 0;
  Count dead_ends = 0;  ///< walks that ended early
  /// Empty unless `WalkOptions::counts_visits`. A walk's start is a visit too.
  NodeArray<Count> visits;
  NodeArray<Count> ends;
};

/// Collective: for callers with a `WalkerPool` of their own.
[[nodiscard]] Walks walk_with(WalkerPool& pool);

/// Collective. Each step proposes an arc, by weight if the graph has weights, for `kind` to judge.
template <class Kind>
Walks walk(const Graph& graph, const NodeSubset& starts, const Kind& kind,
           const WalkOptions& options) {
  Walkers<Kind> walkers(graph, starts, kind, options);
  return walk_with(walkers);
}

}  // namespace sixhop
