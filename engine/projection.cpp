#include "sixhop/engine/projection.hpp"

#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/id_list.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {
namespace {

template <class Ids>
void add_pairs(const Graph& graph, const Ids& ids, EdgeList& pairs) {
  const Adjacency& members = graph.adjacency(Side::in);
  parallel_ranges(graph.linked(), 256, [&](Range range) {
    EdgeList::Writer& writer = pairs.writer();
    for (auto node = static_cast<Node>(range.begin); node < range.end; ++node) {
      if (graph.out_degree(node) > 0) writer.add_node(ids[node]);
      const std::span<const Node> group = members.neighbours(node);
      for (std::size_t later = 1; later < group.size(); ++later) {
        for (const Node earlier : group.first(later)) writer.add(ids[earlier], ids[group[later]]);
      }
    }
  });
}

}  // namespace

EdgeList project(const Graph& memberships) {
  const double records = sum_over_nodes(memberships, [&](Node node) {
    const auto size = static_cast<double>(memberships.adjacency(Side::in).degree(node));
    return size * (size - 1) / 2;
  });
  require_build_memory(memberships.comm(), records, static_cast<double>(memberships.node_count()),
                       {});
  const IdList ids = fetch_ids(memberships, memberships.visible_indices());
  EdgeList pairs;
  if (ids.kind == IdKind::numbers) {
    add_pairs(memberships, ids.numbers, pairs);
  } else {
    add_pairs(memberships, ids.texts, pairs);
  }
  return pairs;
}

}  // namespace sixhop
