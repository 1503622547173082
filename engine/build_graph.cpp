#include "sixhop/engine/build_graph.hpp"

#include "sixhop/engine/builder/direction.hpp"
#include "sixhop/engine/builder/distribute.hpp"
#include "sixhop/engine/builder/lay_out.hpp"
#include "sixhop/engine/memory.hpp"

namespace sixhop {

void require_build_memory(const Comm& comm, double records, double nodes,
                          const WeightRules& weights) {
  double record_bytes = records > 5e8 ? 12 : 10;
  weights.each([&](WeightRule) { record_bytes += 2 * sizeof(double); });
  require_memory(comm, "loading this graph",
                 {.bytes = records * record_bytes + nodes * 28,
                  .bytes_per_ghost = 24,
                  .nodes = nodes > 0 ? nodes : records / 8,
                  .arcs = 2 * records,
                  .on_top = false});
}

Graph build_graph(Runtime& runtime, EdgeList edges, const BuildOptions& options) {
  const Comm& comm = runtime.comm;
  constexpr std::string_view stage = "building the graph";
  runtime.progress(stage, 0);
  const Count first_id = edges.first_id();
  KeyedRecords records = assign_keys(comm, std::move(edges));
  require_build_memory(comm, static_cast<double>(records.records),
                       static_cast<double>(records.has_gaps ? 0 : records.key_count),
                       options.weights);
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
                                 : NodeIds(Range{first_id + keys.begin, first_id + keys.end});
  if (records.has_gaps) keyed.named = std::move(distributed.lone);
  return lay_out(runtime, std::move(keyed));
}

}  // namespace sixhop
