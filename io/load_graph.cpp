#include "sixhop/io/load_graph.hpp"

#include "sixhop/engine/projection.hpp"
#include "sixhop/io/formats/intake.hpp"
#include "sixhop/io/hdf5/graph_store.hpp"

namespace sixhop {
namespace {

void require_fitting_options(const Inputs& inputs, const LoadOptions& options) {
  const GraphFormat& format = inputs.format();
  const auto refuse = [&](bool given, std::string_view option) {
    if (!given) return;
    throw bad_input("{}: {} is for tables of edges, and this is {}", inputs.first().name, option,
                    format.title);
  };
  if (format.read != read_edge_tables) {
    refuse(options.events.any(), "a choice of events by time, or --totals,");
    refuse(options.bipartite, "--bipartite");
    refuse(!options.columns.empty(), "--columns");
    refuse(options.project && format.read == nullptr, "--project");
  }
  if (!options.project) return;
  if (options.events.half_life_s || (options.weight && options.weight != "count"))
    throw bad_input("--project: an edge can only weigh what its ends share; give --weight count");
  if (options.direction == Direction::directed)
    throw bad_input("--project gives an undirected graph; leave out --directed");
}

void read_records(Intake& intake) {
  const GraphFormat& format = intake.inputs.format();
  format.read(intake);
  if (!intake.mixes_directions || intake.options.project ||
      intake.options.direction == Direction::undirected) {
    return;
  }
  intake.runtime.note("the file has both arcs and edges; each edge counts as two arcs");
  intake.mirrors_edges = true;
  format.read(intake);
}

Graph build_projection(Runtime& runtime, Intake& intake, std::optional<NodeTable>& nodes) {
  EdgeList pairs =
      project(build_graph(runtime, std::move(intake.edges), {Direction::directed, {}}));
  if (nodes) nodes->add_nodes_to(runtime.comm, pairs);
  if (intake.nodes) intake.nodes->allow_strangers();
  const LoadOptions& options = intake.options;
  WeightRules rules;
  rules[WeightRule::count] = options.weight || options.keep_own_weights || options.keep_everything;
  rules[WeightRule::total] = options.keep_everything;
  return build_graph(runtime, std::move(pairs), {Direction::undirected, rules});
}

}  // namespace

Graph load_graph(Runtime& runtime, const Inputs& inputs, const LoadOptions& options) {
  require_fitting_options(inputs, options);
  if (inputs.is_store()) return read_graph_store(runtime, inputs.first().path, options);

  Intake intake(runtime, inputs, options);
  read_records(intake);
  std::optional<NodeTable> nodes;
  if (options.nodes)
    nodes.emplace(runtime, Source(*options.nodes), options.nodes_header,
                  intake.ids_may_have_spaces);
  const bool is_numbered = intake.edges.declared_nodes() > 0 && !options.project;
  if (nodes && !is_numbered && !options.project) nodes->add_nodes_to(runtime.comm, intake.edges);
  if (!is_numbered && !runtime.comm.any(intake.edges.size() > 0))
    throw bad_input("{}: there are no edges in it", inputs.first().name);

  const Direction direction =
      options.direction != Direction::unstated ? options.direction : intake.direction;
  Graph graph = options.project ? build_projection(runtime, intake, nodes)
                                : build_graph(runtime, std::move(intake.edges),
                                              {direction, options.rules(intake.has_weights)});
  if (intake.check && !options.project) intake.check(graph);
  if (intake.nodes) intake.nodes->add_columns_to(graph);
  if (intake.describe_nodes) intake.describe_nodes(graph);
  if (nodes && is_numbered) return nodes->add_to(std::move(graph));
  if (nodes) nodes->add_columns_to(graph);
  return graph;
}

}  // namespace sixhop
