#include "sixhop/engine/builder/lay_out.hpp"

#include <numeric>

#include "sixhop/engine/builder/ghosts.hpp"

namespace sixhop {
namespace {

/// Whether a stretch of arcs names so many cache lines that the next stretch will miss them.
bool is_scattered(const Adjacency& adjacency) {
  constexpr std::size_t stretches = 16;
  constexpr std::size_t stretch_arcs = 1024;
  if (adjacency.arc_count() < stretches * stretch_arcs) return false;
  std::size_t lines = 0;
  for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
    const Node* const first =
        &adjacency.targets[even_part(adjacency.arc_count(), stretch, stretches).begin];
    std::vector<Node> named(first, first + stretch_arcs);
    for (Node& node : named) node /= 16;
    std::ranges::sort(named);
    lines += named.size() - std::ranges::unique(named).size();
  }
  return lines > stretches * stretch_arcs / 4;
}

void translate(const KeyMap& map, std::span<const std::uint32_t> keys, Node* targets) {
  constexpr std::size_t ahead = 128;
  static_assert(ahead <= Adjacency::padding);
  const Node* const nodes = map.nodes.data();
  if (map.present) {
    for (const std::uint32_t key : keys) *targets++ = nodes[map.present->rank(key)];
    return;
  }
  for (const std::uint32_t& key : keys) {
    __builtin_prefetch(nodes + (&key)[ahead]);
    *targets++ = nodes[key];
  }
}

Adjacency make_adjacency(Rows rows, const Arrangement& arrangement, const KeyMap& map) {
  Adjacency adjacency;
  adjacency.offsets = Buffer<Count>(arrangement.position_of_node.size() + 1);
  parallel_for(rows.degrees.size(), [&](std::size_t row) {
    if (rows.degrees[row] > 0) {
      adjacency.offsets[arrangement.node_of_row[row] + std::size_t{1}] = rows.degrees[row];
    }
  });
  std::inclusive_scan(adjacency.offsets.begin(), adjacency.offsets.end(),
                      adjacency.offsets.begin());
  adjacency.targets = Buffer<Node>(rows.size + Adjacency::padding);
  rows.rules.each([&](WeightRule rule) { adjacency.weights[rule] = Buffer<double>(rows.size); });

  consume_blocks({&rows}, [&](std::size_t block) {
    Rows::Reader reader(rows, block);
    const Range block_rows = rows.rows_of(block);
    for (std::size_t at = block_rows.begin; at < block_rows.end; ++at) {
      const Row row = reader.read(at);
      if (row.keys.empty()) continue;
      const Count first = adjacency.offsets[arrangement.node_of_row[at]];
      translate(map, row.keys, &adjacency.targets[first]);
      rows.rules.each([&](WeightRule rule) {
        std::copy_n(row.weights[rule], row.keys.size(), &adjacency.weights[rule][first]);
      });
    }
  });
  adjacency.scattered = is_scattered(adjacency);
  return adjacency;
}

NodeIds ids_without_gaps(NodeIds ids, const Arrangement& arrangement) {
  if (arrangement.position_of_node.size() == ids.size()) return ids;
  std::vector<Node> rows;
  rows.reserve(arrangement.position_of_node.size());
  for (Node row = 0; row < ids.size(); ++row) {
    if (arrangement.node_of_row[row] != no_node) rows.push_back(row);
  }
  return ids.select(rows);
}

}  // namespace

Graph lay_out(Runtime& runtime, KeyedGraph keyed) {
  const Comm& comm = runtime.comm;
  Arrangement arrangement = arrange_nodes(keyed.arcs, keyed.named ? &*keyed.named : nullptr);
  Ghosts ghosts = link_ghosts(comm, keyed.arcs, keyed.keys, arrangement);

  Graph::Parts parts;
  parts.facts = keyed.facts;
  parts.rules = keyed.arcs.out.rules;
  parts.out = make_adjacency(std::move(keyed.arcs.out), arrangement, ghosts.keys);
  if (parts.facts.directed) {
    parts.in = make_adjacency(std::move(keyed.arcs.in), arrangement, ghosts.keys);
  }
  ghosts.keys = {};
  parts.ids = ids_without_gaps(std::move(keyed.ids), arrangement);
  parts.partition = Partition::of_counts(comm, parts.ids.size());
  parts.facts.nodes = parts.partition.total();
  parts.facts.isolated = comm.sum<Count>(parts.ids.size() - arrangement.linked);
  parts.position_of_node = std::move(arrangement.position_of_node);
  parts.node_at_position = std::move(arrangement.node_at_position);
  parts.linked = arrangement.linked;
  parts.visible = ghosts.visible;
  parts.halo = std::move(ghosts.halo);
  return {runtime, std::move(parts)};
}

}  // namespace sixhop
