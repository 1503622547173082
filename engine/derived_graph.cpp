#include "sixhop/engine/derived_graph.hpp"

#include <numeric>

#include "sixhop/engine/builder/direction.hpp"
#include "sixhop/engine/builder/distribute.hpp"
#include "sixhop/engine/builder/lay_out.hpp"
#include "sixhop/engine/id_list.hpp"
#include "sixhop/engine/owner_query.hpp"

namespace sixhop {
namespace {

/// For each of a rank's new nodes in order, its old position, or `no_node` if it is new.
using Origins = std::vector<Node>;

using EdgeTest = absl::FunctionRef<bool(Node, Node)>;

Origins all_positions(const Graph& graph) {
  Origins origins(graph.owned());
  std::ranges::iota(origins, 0);
  return origins;
}

Rows copy_lists(const Graph& graph, Side side, const Origins& origins, const Buffer<Node>& key_of,
                int bits, const WeightRules& rules, const EdgeTest* keep) {
  const Adjacency& lists = graph.adjacency(side);
  Rows rows(origins.size(), bits, lists.arc_count(), rules);
  const auto arcs_of = [&](std::size_t row) {
    return origins[row] != no_node ? lists.arcs(graph.node_at(origins[row])) : Range{};
  };
  PerThread<RowDraft> drafts;
  parallel_tasks(rows.blocks.size(), [&](std::size_t block) {
    const Range range = rows.rows_of(block);
    Count capacity = 0;
    for (std::size_t row = range.begin; row < range.end; ++row) capacity += arcs_of(row).size();
    RowDraft& draft = drafts.mine();
    draft.start(capacity, rules);
    for (std::size_t row = range.begin; row < range.end; ++row) {
      const std::size_t before = draft.size;
      const Range arcs = arcs_of(row);
      for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
        __builtin_prefetch(&key_of[lists.targets[arc + 32]]);
        const Node key = draft.keys[draft.size] = key_of[lists.targets[arc]];
        rules.each(
            [&](WeightRule rule) { draft.weights[rule][draft.size] = lists.weights[rule][arc]; });
        const bool passes =
            keep == nullptr || (*keep)(graph.node_at(origins[row]), lists.targets[arc]);
        draft.size += key != no_node && passes ? 1 : 0;
      }
      rows.degrees[row] = static_cast<std::uint32_t>(draft.size - before);
    }
    rows.commit(block, draft);
  });
  return rows;
}

KeyedGraph copy_graph(const Graph& graph, const Origins& origins, NodeIds ids,
                      const WeightRules& rules, const EdgeTest* keep = nullptr) {
  const Comm& comm = graph.comm();
  double arc_bytes = sizeof(Node);
  rules.each([&](WeightRule) { arc_bytes += sizeof(double); });
  graph.require_memory("a copy of the graph",
                       32 + 2 * arc_bytes * static_cast<double>(graph.facts().edges) /
                                static_cast<double>(graph.node_count()),
                       12);
  KeyedGraph keyed{graph.facts(), Partition::of_counts(comm, origins.size()), {}, std::move(ids)};
  if (keyed.keys.total() > max_nodes) throw bad_input("the limit is {} nodes", max_nodes);
  const Index first_key = keyed.keys.range(comm.rank()).begin;
  Buffer<Node> key_of(graph.visible(), no_node);
  parallel_for(origins.size(), [&](std::size_t row) {
    if (origins[row] != no_node)
      key_of[graph.node_at(origins[row])] = static_cast<Node>(first_key + row);
  });
  graph.halo().share(comm, graph.halo().all, key_of.data());
  const int bits = bucket_bits(keyed.keys.total(), 2 * graph.facts().edges, comm.size());
  keyed.arcs.out = copy_lists(graph, Side::out, origins, key_of, bits, rules, keep);
  if (graph.directed())
    keyed.arcs.in = copy_lists(graph, Side::in, origins, key_of, bits, rules, keep);
  return keyed;
}

Graph finish(const Graph& graph, const Origins& origins, KeyedGraph keyed) {
  std::vector<Attribute> attributes;
  for (const Attribute& old : graph.attributes()) {
    TextList cells;
    for (const Node origin : origins) cells.push_back(origin != no_node ? old.cells[origin] : "");
    attributes.push_back({old.name, std::move(cells)});
  }
  Graph made = lay_out(graph.runtime(), std::move(keyed));
  made.set_attributes(std::move(attributes));
  return made;
}

Count count_loops(const Rows& rows, Index first_key) {
  return parallel_sum_tasks(rows.blocks.size(), [&](std::size_t block) {
    Rows::Reader reader(rows, block);
    Count loops = 0;
    for (std::size_t row = rows.rows_of(block).begin; row < rows.rows_of(block).end; ++row) {
      loops += std::ranges::binary_search(reader.read(row).keys, first_key + row) ? 1U : 0U;
    }
    return loops;
  });
}

Graph subgraph(const Graph& graph, const Origins& origins, const EdgeTest* keep) {
  const Comm& comm = graph.comm();
  KeyedGraph keyed =
      copy_graph(graph, origins, graph.ids().select(origins), graph.weight_rules(), keep);
  const Index first_key = keyed.keys.range(comm.rank()).begin;
  const Count arcs = comm.sum(keyed.arcs.out.size);
  GraphFacts& facts = keyed.facts;
  if (facts.directed) {
    facts = settle_direction(comm, keyed.arcs, first_key, Direction::directed, arcs);
    if (graph.facts().ambiguous()) facts.stated = Direction::unstated;
  } else {
    const Count loops = comm.sum(count_loops(keyed.arcs.out, first_key));
    facts = {.edges = (arcs + loops) / 2, .self_loops = loops, .stated = Direction::undirected};
  }
  // A store leaves out the counts of a graph that has no repeats, so this must not become zero.
  facts.repeats_merged = graph.facts().repeats_merged;
  facts.records = facts.edges + facts.repeats_merged;
  facts.nodes_left_out = graph.facts().nodes_left_out + graph.node_count() - keyed.keys.total();
  facts.edges_left_out = graph.facts().edges_left_out + graph.facts().edges - facts.edges;
  return finish(graph, origins, std::move(keyed));
}

/// The ids that belong on this rank and are not there yet, in order.
std::vector<std::string> missing_ids(const Graph& graph, const TextList& ids) {
  const IdDirectory directory(graph.comm(), graph.ids());
  std::vector<TextList> outgoing(graph.comm().size());
  for (std::size_t at = 0; at < ids.size(); ++at)
    outgoing[directory.owner(ids[at])].push_back(ids[at]);
  std::vector<std::string> missing;
  for (const TextList& list : TextList::all_to_all(graph.comm(), std::move(outgoing))) {
    for (std::size_t at = 0; at < list.size(); ++at) {
      if (!graph.ids().find(list[at])) missing.emplace_back(list[at]);
    }
  }
  std::ranges::sort(missing, [&](const std::string& left, const std::string& right) {
    return id_less(graph.ids().kind(), left, right);
  });
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
  return missing;
}

}  // namespace

Graph induced_subgraph(const Graph& graph, absl::FunctionRef<bool(Node)> keep) {
  Origins origins;
  for (Node position = 0; position < graph.owned(); ++position) {
    if (keep(graph.node_at(position))) origins.push_back(position);
  }
  return subgraph(graph, origins, nullptr);
}

Graph edge_subgraph(const Graph& graph, EdgeTest keep) {
  return subgraph(graph, all_positions(graph), &keep);
}

Graph without_direction(const Graph& graph, bool keep_weights) {
  const Origins origins = all_positions(graph);
  KeyedGraph keyed =
      copy_graph(graph, origins, graph.ids(), keep_weights ? graph.weight_rules() : WeightRules{});
  if (graph.directed()) {
    keyed.facts = settle_direction(graph.comm(), keyed.arcs, graph.indices().begin,
                                   Direction::undirected, graph.facts().edges);
  }
  return finish(graph, origins, std::move(keyed));
}

void copy_names(const Graph& from, Graph& to) {
  std::vector<std::uint32_t> indices(to.owned());
  std::ranges::iota(indices, to.indices().begin);
  IdList ids = fetch_ids(from, indices);
  to.set_ids(ids.kind == IdKind::numbers ? NodeIds(std::move(ids.numbers))
                                         : NodeIds(ids.kind, std::move(ids.texts)));
  const OwnerQuery query(from.comm(), from.partition(), indices);
  for (const Attribute& column : from.attributes())
    to.set_attribute({column.name, query.answer(column.cells)});
}

Graph with_nodes(Graph graph, const TextList& ids) {
  const std::vector<std::string> missing = missing_ids(graph, ids);
  if (!graph.comm().any(!missing.empty())) return graph;
  const NodeIds& old = graph.ids();
  Origins origins;
  std::vector<std::uint64_t> numbers;
  TextList texts;
  const auto add = [&](const std::string& id, Node origin) {
    origins.push_back(origin);
    if (old.kind() == IdKind::numbers) {
      numbers.push_back(plain_number(id).value_or(0));
    } else {
      texts.push_back(id);
    }
  };
  Node position = 0;
  for (const std::string& id : missing) {
    for (const std::size_t end = old.count_up_to(id); position < end; ++position)
      add(old.text(position), position);
    add(id, no_node);
  }
  for (; position < old.size(); ++position) add(old.text(position), position);
  NodeIds merged = old.kind() == IdKind::numbers ? NodeIds(std::move(numbers))
                                                 : NodeIds(old.kind(), std::move(texts));
  return finish(graph, origins,
                copy_graph(graph, origins, std::move(merged), graph.weight_rules()));
}

}  // namespace sixhop
