// What all kinds of walk share.
#pragma once

#include <optional>

#include "sixhop/algorithms/walks/footprints.hpp"
#include "sixhop/algorithms/walks/weighted_arcs.hpp"
#include "sixhop/engine/node_subset.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {

/// Takes the paths of one batch after another, in the order of their walkers.
class PathSink {
 public:
  virtual ~PathSink() = default;

  /// Declares what a checkpoint must hold.
  virtual void keep(Supersteps& steps) = 0;
  /// Collective: the ranks' paths follow each other. Each has `width` entries: global indices, and
  /// then `no_node` if it ended early.
  virtual void take(std::span<const std::uint32_t> paths, Count width) = 0;
};

struct WalkOptions {
  Count walkers = 0;
  Count length = 80;  ///< in steps
  /// The chance that a step goes back to the walker's start. If it is positive, a dead end does not
  /// end a walk but leads to a random start, as in PageRank.
  double restart = 0;
  std::uint64_t seed = 1;
  bool counts_visits = true;
  PathSink* paths = nullptr;
  /// The most walkers in flight on all ranks; zero leaves it to the memory budget.
  Count batch = 0;
};

/// The walkers of one batch that are on this rank. All calls are collective.
class WalkerPool {
 public:
  WalkerPool(const Graph& given_graph, const NodeSubset& given_starts,
             const WalkOptions& given_options);
  virtual ~WalkerPool() = default;

  /// Makes `batch` the current one, with all its walkers at their starts.
  virtual void start(Range batch) = 0;
  /// Moves each walker until it leaves this rank, ends, or has had about its share of `steps`.
  /// Returns whether any rank has walkers left.
  virtual bool advance(Count steps) = 0;
  [[nodiscard]] virtual KeptMessages kept() = 0;

  const Graph& graph;
  const NodeSubset& starts;
  WalkOptions options;
  std::optional<WeightedArcs> weighted;
  Footprints footprints;
  Partition ghost_owners;  ///< of the ghosts in out-lists, by `Node`
};

}  // namespace sixhop
