#include "sixhop/algorithms/walks/walk.hpp"

#include "sixhop/engine/memory.hpp"

namespace sixhop {
namespace {

/// All walkers of a batch may gather on one rank, in a few lists at once.
Count batch_size(const WalkerPool& pool) {
  if (pool.options.batch > 0) return pool.options.batch;
  constexpr Count walker_bytes = 160;
  constexpr Count entry_bytes = 96;
  const Comm& comm = pool.graph.comm();
  const Count spare = comm.min(spare_memory()) / 2;
  Count walkers = std::min((Count{1} << 18) * comm.size(), spare / walker_bytes);
  if (pool.options.paths != nullptr) {
    const Count entries = std::min((Count{1} << 22) * comm.size(), spare / entry_bytes);
    walkers = std::min(walkers, std::min(entries, max_nodes) / (pool.options.length + 1));
  }
  return std::max<Count>(walkers, 1);
}

Footprints::Totals walk_batch(WalkerPool& pool, Range batch) {
  const WalkOptions& options = pool.options;
  const Count width = options.length + 1;
  SpreadList<std::uint32_t> paths(pool.graph.comm(),
                                  options.paths != nullptr ? batch.size() * width : 0, width);
  paths.fill(no_node);
  pool.start(batch);
  Footprints::Totals totals;

  Supersteps steps(pool.graph, "walk");
  steps.keep(pool.kept());
  steps.keep("steps", totals.steps);
  steps.keep("dead_ends", totals.dead_ends);
  if (options.paths != nullptr) steps.keep("paths", paths);
  steps.set_progress(static_cast<double>(batch.begin) / static_cast<double>(options.walkers));
  steps.run([&] {
    const bool more = pool.advance(Count{1} << (options.paths != nullptr ? 23 : 26));
    totals += pool.footprints.collect(options.paths != nullptr ? &paths : nullptr);
    return more;
  });
  if (options.paths != nullptr) options.paths->take(paths, width);
  return totals;
}

}  // namespace

WalkerPool::WalkerPool(const Graph& given_graph, const NodeSubset& given_starts,
                       const WalkOptions& given_options)
    : graph(given_graph),
      starts(given_starts),
      options(given_options),
      footprints(graph, options.counts_visits) {
  if (starts.size() == 0) throw bad_input("there is no node to start from");
  if (options.length >= max_nodes) throw bad_input("a walk may have up to {} steps", max_nodes - 1);
  // One rank must hold the whole of one path.
  const double path_bytes =
      options.paths != nullptr ? 64 * static_cast<double>(options.length * graph.comm().size()) : 0;
  graph.require_memory("the walks", 24 + path_bytes / static_cast<double>(graph.node_count()), 8);
  if (graph.weighted()) weighted.emplace(graph);
  std::vector<Index> bounds{0};
  for (const Halo::Link& link : graph.halo().out)
    bounds.push_back(std::max(bounds.back(), link.ghosts.end));
  ghost_owners = Partition(std::move(bounds));
}

Walks walk_with(WalkerPool& pool) {
  const WalkOptions& options = pool.options;
  const Count most = batch_size(pool);
  const auto batch_from = [&](Count first) {
    return Range{first, first + std::min(most, options.walkers - first)};
  };
  Range batch = batch_from(0);
  Footprints::Totals totals;

  // Visits grow while a batch runs, and are saved with it.
  Supersteps steps(pool.graph, "walk");
  if (options.counts_visits) {
    steps.keep("visits", pool.footprints.visits);
    steps.keep("ends", pool.footprints.ends);
  }
  steps.keep("first", batch.begin);
  steps.keep("last", batch.end);
  steps.keep("steps", totals.steps);
  steps.keep("dead_ends", totals.dead_ends);
  if (options.paths != nullptr) options.paths->keep(steps);
  steps.run([&] {
    totals += walk_batch(pool, batch);
    batch = batch_from(batch.end);
    steps.set_progress(static_cast<double>(batch.begin) / static_cast<double>(options.walkers));
    return batch.size() > 0;
  });
  return {totals.steps, totals.dead_ends, std::move(pool.footprints.visits),
          std::move(pool.footprints.ends)};
}

}  // namespace sixhop
