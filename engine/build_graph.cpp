#include "sixhop/engine/build_graph.hpp"

#include "sixhop/engine/build/direction.hpp"
#include "sixhop/engine/build/distribute.hpp"
#include "sixhop/engine/build/lay_out.hpp"

namespace sixhop {

Graph build_graph(Runtime& runtime, EdgeList edges, const BuildOptions& options) {
  const Comm& comm = runtime.comm;
  constexpr std::string_view stage = "building the graph";
  runtime.progress(stage, 0);
  KeyedRecords records = assign_keys(comm, std::move(edges));
  runtime.progress(stage, 0.1);
  Distributed distributed = distribute(comm, records);
  runtime.progress(stage, 0.35);

  KeyedGraph keyed;
  keyed.keys = distributed.keys;
  const Range keys = keyed.keys.range(comm.rank());
  keyed.arcs = sort_rows(*distributed.buckets, records.records, options.weights);
  distributed.buckets.reset();
  runtime.progress(stage, 0.65);
  keyed.facts = settle_direction(comm, keyed.arcs, keys.begin, options.direction, records.records);
  runtime.progress(stage, 0.8);
  keyed.ids = records.dictionary ? std::move(*records.dictionary).hand_out(comm, keyed.keys)
                                 : NodeIds(keys);
  if (records.has_gaps) keyed.named = std::move(distributed.lone);
  return lay_out(runtime, std::move(keyed));
}

}  // namespace sixhop
