#include "sixhop/io/hdf5/graph_store.hpp"
#include "sixhop/io/hdf5/store_names.hpp"

namespace sixhop {
namespace {

/// Without repeats, every count is 1 and the least weight is the total.
WeightRules rules_to_write(const Graph& graph) {
  WeightRules rules = graph.weight_rules();
  if (graph.facts().repeats_merged == 0) {
    rules[WeightRule::count] = false;
    if (rules[WeightRule::total]) rules[WeightRule::least] = false;
  }
  return rules;
}

class ListWriter {
 public:
  ListWriter(const Graph& graph, Side side, SharedWriter& file)
      : graph_(&graph), side_(side), file_(&file), rules_(rules_to_write(graph)) {
    const Count arcs = graph.adjacency(side).arc_count();
    file.declare(store::dataset(side, "ends"), number_type<Count>(), graph.node_count());
    first_arc_ =
        file.declare_parts(store::dataset(side, "neighbours"), number_type<std::uint32_t>(), arcs);
    rules_.each([&](WeightRule rule) {
      file.declare_parts(
          store::dataset(side, rule),
          rule == WeightRule::count ? number_type<std::uint32_t>() : number_type<double>(), arcs);
    });
  }

  void write(const Buffer<std::uint32_t>& indices) const {
    const Adjacency& lists = graph_->adjacency(side_);
    Buffer<Count> ends(graph_->owned());
    for (Count end = first_arc_, at = 0; at < ends.size(); ++at) {
      ends[at] = end += lists.degree(graph_->node_at(at));
    }
    const std::vector<Range> batches = graph_->batches_by_position(side_, Count{1} << 19);
    file_->write_rows(store::dataset(side_, "ends"), graph_->indices().begin, ends.data(),
                      ends.size());

    PerThread<Buffer<std::uint32_t>> integers;
    PerThread<Buffer<double>> reals;
    parallel_tasks(batches.size(), [&](std::size_t batch) {
      const Range positions = batches[batch];
      const Range arcs{batch == 0 ? first_arc_ : ends[positions.begin - 1],
                       ends[positions.end - 1]};
      const auto put = [&](const std::string& name, auto& values, auto value_of) {
        values.fit(arcs.size());
        auto* next = values.data();
        for (std::size_t at = positions.begin; at < positions.end; ++at) {
          const Range list = lists.arcs(graph_->node_at(at));
          for (Count arc = list.begin; arc < list.end; ++arc) *next++ = value_of(arc);
        }
        file_->write_rows(name, arcs.begin, values.data(), arcs.size());
      };
      put(store::dataset(side_, "neighbours"), integers.mine(),
          [&](Count arc) { return indices[lists.targets[arc]]; });
      rules_.each([&](WeightRule rule) {
        const Buffer<double>& weights = lists.weights[rule];
        if (rule == WeightRule::count) {
          put(store::dataset(side_, rule), integers.mine(),
              [&](Count arc) { return static_cast<std::uint32_t>(weights[arc]); });
        } else {
          put(store::dataset(side_, rule), reals.mine(), [&](Count arc) { return weights[arc]; });
        }
      });
    });
  }

 private:
  const Graph* graph_;
  Side side_;
  SharedWriter* file_;
  WeightRules rules_;
  Count first_arc_;
};

}  // namespace

void write_graph_store(const Graph& graph, const Path& path, const Path& shown,
                       const std::string& origin) {
  const GraphFacts& facts = graph.facts();
  const NodeIds& ids = graph.ids();
  SharedWriter file(graph.comm(), path, shown, graph_store_format);
  Json& attributes = file.attributes();
  for (const auto& [name, count] : store::counts) attributes[name] = facts.*count;
  attributes["directed"] = facts.directed ? 1 : 0;
  attributes["symmetric"] = facts.symmetric ? 1 : 0;
  attributes["stated_direction"] = store::directions.at(static_cast<std::size_t>(facts.stated));
  attributes["id_kind"] = store::id_kinds.at(static_cast<std::size_t>(ids.kind()));
  if (!origin.empty()) attributes["origin"] = origin;

  if (ids.kind() == IdKind::numbers) {
    file.declare("ids", number_type<std::uint64_t>(), facts.nodes);
  } else {
    file.add_texts("ids", ids.texts());
  }
  TextList names;
  for (std::size_t column = 0; column < graph.attributes().size(); ++column) {
    if (graph.comm().is_root()) names.push_back(graph.attributes()[column].name);
    file.add_texts(store::attribute(column), graph.attributes()[column].cells);
  }
  if (!graph.attributes().empty()) file.add_texts("attributes/names", names);
  std::vector lists{ListWriter(graph, Side::out, file)};
  if (facts.directed) lists.emplace_back(graph, Side::in, file);

  file.create();
  if (ids.kind() == IdKind::numbers) {
    parallel_ranges(ids.size(), std::size_t{1} << 17, [&](Range positions) {
      std::vector<std::uint64_t> numbers(positions.size());
      for (std::size_t at = 0; at < numbers.size(); ++at)
        numbers[at] = ids.number(positions.begin + at);
      file.write_rows("ids", graph.indices().begin + positions.begin, numbers.data(),
                      numbers.size());
    });
  }
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  for (const ListWriter& list : lists) list.write(indices);
  file.finish();
}

}  // namespace sixhop
