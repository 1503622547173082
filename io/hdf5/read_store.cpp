#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/builder/direction.hpp"
#include "sixhop/engine/builder/distribute.hpp"
#include "sixhop/engine/builder/lay_out.hpp"
#include "sixhop/io/hdf5/graph_store.hpp"
#include "sixhop/io/hdf5/store_names.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

template <class Enum, std::size_t size>
Enum read_choice(const SharedReader& file, const std::string& attribute,
                 const std::array<std::string_view, size>& names) {
  const auto found = std::ranges::find(names, file.text(attribute));
  if (found == names.end()) throw file.damaged(attribute + " is not known");
  return static_cast<Enum>(found - names.begin());
}

GraphFacts read_facts(const SharedReader& file) {
  GraphFacts facts;
  for (const auto& [name, count] : store::counts) facts.*count = file.number(name);
  facts.directed = file.number("directed") != 0;
  facts.symmetric = file.number("symmetric") != 0;
  facts.stated = read_choice<Direction>(file, "stated_direction", store::directions);
  if (facts.nodes == 0 || facts.nodes > max_nodes || facts.nodes != file.rows("out/ends")) {
    throw file.damaged("its node count is wrong");
  }
  return facts;
}

Partition split_nodes(const Comm& comm, const SharedReader& file, const GraphFacts& facts,
                      int bits) {
  if (comm.size() == 1) return Partition({0, facts.nodes});
  const Range rows = even_part(facts.nodes, comm.rank(), comm.size());
  std::vector<Count> work(divide_up(facts.nodes, Count{1} << bits));
  Buffer<Count> ends(rows.size());
  for (const Side side : {Side::out, Side::in}) {
    if (side == Side::in && !facts.directed) break;
    file.read_ends(store::dataset(side, "ends"), rows, ends);
    for (std::size_t at = 0; at < ends.size(); ++at) {
      work[(rows.begin + at) >> bits] +=
          ends[at] - (at == 0 ? 0 : ends[at - 1]) + (side == Side::out ? node_work : 0);
    }
  }
  comm.sum_each(work);
  return Partition::balanced(work, Count{1} << bits, facts.nodes, comm.size());
}

void read_weights(const SharedReader& file, Side side, WeightRule rule, Range arcs,
                  Buffer<double>& weights) {
  const std::string name = store::dataset(side, rule);
  if (rule != WeightRule::count) {
    file.read_rows(file.has(name) ? name : store::dataset(side, WeightRule::total), arcs,
                   weights.data());
  } else if (!file.has(name)) {
    weights.fill(1);
  } else {
    file.read(name, number_type<std::uint32_t>(), arcs, nullptr,
              [&](Range piece, const void* counts) {
                std::copy_n(static_cast<const std::uint32_t*>(counts), piece.size(),
                            &weights[piece.begin]);
              });
  }
}

Rows read_lists(const SharedReader& file, Side side, Range nodes, int bits,
                const WeightRules& rules) {
  const std::string neighbours = store::dataset(side, "neighbours");
  Buffer<Count> ends(nodes.size());
  const Range arcs = file.read_ends(store::dataset(side, "ends"), nodes, ends);
  if (arcs.end > file.rows(neighbours)) throw file.damaged(neighbours + " has the wrong shape");
  Rows rows(nodes.size(), bits, arcs.size(), rules);
  parallel_for(ends.size(), [&](std::size_t at) {
    rows.degrees[at] = static_cast<std::uint32_t>(ends[at] - (at == 0 ? 0 : ends[at - 1]));
  });
  ends = {};
  rows.index_blocks();
  const Count node_count = file.rows("out/ends");
  file.read(neighbours, number_type<std::uint32_t>(), arcs, rows.keys.data(),
            [&](Range piece, const void*) {
              const auto last = static_cast<std::uint32_t>(node_count - 1);
              std::uint32_t outside = 0;
              for (const std::uint32_t key : std::span(&rows.keys[piece.begin], piece.size())) {
                outside |= static_cast<std::uint32_t>(key > last);
              }
              if (outside != 0) throw file.damaged(neighbours + " names a node that is not there");
            });
  rules.each([&](WeightRule rule) { read_weights(file, side, rule, arcs, rows.weights[rule]); });
  return rows;
}

NodeIds read_ids(const SharedReader& file, Range nodes) {
  const auto kind = read_choice<IdKind>(file, "id_kind", store::id_kinds);
  if (kind != IdKind::numbers) return {kind, file.read_texts("ids", nodes)};
  std::vector<std::uint64_t> numbers(nodes.size());
  file.read_rows("ids", nodes, numbers.data());
  return NodeIds(std::move(numbers));
}

std::vector<Attribute> read_attributes(const Comm& comm, const SharedReader& file, Range nodes) {
  std::vector<Attribute> attributes;
  if (!file.has("attributes/names/ends")) return attributes;
  const Range columns = even_part(file.rows("attributes/names/ends"), comm.rank(), comm.size());
  const TextList names = file.read_texts("attributes/names", columns).concatenated(comm);
  for (std::size_t column = 0; column < names.size(); ++column) {
    attributes.push_back(
        {std::string(names[column]), file.read_texts(store::attribute(column), nodes)});
  }
  return attributes;
}

WeightRules choose_rules(const Runtime& runtime, const SharedReader& file, const Path& path,
                         const LoadOptions& options) {
  const bool has_weights = file.has("out/weight") || file.has("out/least_weight");
  if (options.weight && options.weight != "count" && (!has_weights || options.weight != "weight")) {
    throw bad_input("{}: {}", path.string(),
                    has_weights ? "a graph store has no columns; give --weight weight for its own"
                                : "the graph store has no weights");
  }
  const WeightRules rules = options.rules(has_weights);
  if (has_weights && !rules.any() && options.mention_weights) {
    runtime.note(
        fmt::format("{} has weights, which this run ignores; to use them, give --weight weight",
                    path.string()));
  }
  return rules;
}

}  // namespace

Graph read_graph_store(Runtime& runtime, const Path& path, const LoadOptions& options) {
  const Comm& comm = runtime.comm;
  const SharedReader file(comm, path, graph_store_format);
  const GraphFacts stored = read_facts(file);
  const WeightRules rules = choose_rules(runtime, file, path, options);
  require_build_memory(comm, 0.8 * static_cast<double>(stored.edges),
                       static_cast<double>(stored.nodes), rules);

  runtime.progress("reading", 0);
  const int bits = bucket_bits(stored.nodes, 2 * stored.edges, comm.size());
  KeyedGraph keyed;
  keyed.facts = stored;
  keyed.keys = split_nodes(comm, file, stored, bits);
  const Range nodes = keyed.keys.range(comm.rank());
  keyed.ids = read_ids(file, nodes);
  keyed.arcs.out = read_lists(file, Side::out, nodes, bits, rules);
  runtime.progress("reading", 0.5);
  // Arcs are stored as they were listed, so that direction is settled as it would be from text.
  if (stored.directed || options.direction == Direction::directed) {
    keyed.arcs.in = read_lists(file, stored.directed ? Side::in : Side::out, nodes, bits, rules);
    const Count records = stored.directed || stored.symmetric
                              ? stored.records
                              : stored.records + stored.edges - stored.self_loops;
    keyed.facts = settle_direction(
        comm, keyed.arcs, nodes.begin,
        options.direction != Direction::unstated ? options.direction : stored.stated, records);
    keyed.facts.nodes_left_out = stored.nodes_left_out;
    keyed.facts.edges_left_out = stored.edges_left_out;
  }
  Graph graph = lay_out(runtime, std::move(keyed));
  graph.set_attributes(read_attributes(comm, file, nodes));
  if (!options.nodes) return graph;
  const bool names = graph.ids().kind() == IdKind::names;
  return NodeTable(runtime, Source(*options.nodes), options.nodes_header, names)
      .add_to(std::move(graph));
}

}  // namespace sixhop
