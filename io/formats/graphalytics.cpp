// LDBC Graphalytics: NAME.v lists the nodes, NAME.e the edges, and NAME.properties the rest.
#include "sixhop/io/formats/intake.hpp"
#include "sixhop/io/formats/properties.hpp"

namespace sixhop {

void read_graphalytics(Intake& intake) {
  const Comm& comm = intake.runtime.comm;
  const Source* const vertices = intake.inputs.companion(".v");
  if (vertices == nullptr)
    throw bad_input("{}: expected a .e file with a .v file beside it", intake.source().name);
  read_edge_tables(intake);
  const Count records = comm.sum(intake.edges.size());
  intake.nodes.emplace(intake.runtime, *vertices, false, false);
  intake.nodes->add_nodes_to(comm, intake.edges);
  const Count listed = comm.sum(intake.edges.size()) - records;

  if (const Source* const file = intake.inputs.companion(".properties")) {
    const Properties properties(comm, *file);
    intake.require_count(records, properties.number("meta.edges", records), "edges");
    intake.require_count(listed, properties.number("meta.vertices", listed), "nodes");
    if (const std::optional<std::string> directed = properties.text("directed"))
      intake.direction =
          lower_case(*directed) == "true" ? Direction::directed : Direction::undirected;
  }
  if (intake.options.nodes) return;
  intake.check = [listed, vertices](const Graph& graph) {
    if (graph.node_count() <= listed) return;
    throw bad_input("{}: it lists {} nodes, but with those that edges name there are {}",
                    vertices->name, listed, graph.node_count());
  };
}

}  // namespace sixhop
