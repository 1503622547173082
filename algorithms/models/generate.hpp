#pragma once

#include "sixhop/engine/build_graph.hpp"

namespace sixhop {

/// Calls `make(item, writer)` for this rank's share of `items`, on all threads. They make about
/// `records` between them.
template <class Make>
EdgeList generate(const Runtime& runtime, Count nodes, Count items, double records, Make make) {
  if (nodes == 0 || nodes > max_nodes) {
    throw bad_input("a generated graph needs from 1 to {} nodes", max_nodes);
  }
  require_build_memory(runtime.comm, records, static_cast<double>(nodes), {});
  const auto grain = static_cast<std::size_t>(1 + default_grain * static_cast<double>(items) /
                                                      (records + static_cast<double>(items) + 1));
  const std::size_t batch = 1024 * grain;
  const Range mine = even_part(items, runtime.comm.rank(), runtime.comm.size());
  EdgeList edges;
  edges.declare_nodes(nodes);
  for (std::size_t done = 0; done < mine.size(); done += batch) {
    runtime.progress("generating", static_cast<double>(done) / static_cast<double>(mine.size()));
    parallel_ranges(std::min(batch, mine.size() - done), grain, [&](Range range) {
      EdgeList::Writer& writer = edges.writer();
      for (Count at = range.begin; at < range.end; ++at) make(mine.begin + done + at, writer);
    });
  }
  return edges;
}

/// For items that each make a record or two.
template <class Make>
EdgeList generate(const Runtime& runtime, Count nodes, Count items, Make make) {
  return generate(runtime, nodes, items, static_cast<double>(items), make);
}

}  // namespace sixhop
