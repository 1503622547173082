// The formats of the DIMACS challenges on shortest paths, flows, cliques and colouring.
#include "sixhop/io/formats/intake.hpp"

namespace sixhop {

void read_dimacs(Intake& intake) {
  Heading heading(intake.runtime.comm, intake.source());
  Count nodes = 0;
  Count declared = 0;
  bool has_arcs = false;
  parse_heading_line(heading, heading.next_content("c%#"), [&](Words& words) {
    const bool is_problem = words.word() == "p";
    const std::string problem = lower_case(words.word());
    has_arcs = problem == "sp" || problem == "max";
    if (!is_problem || (!has_arcs && problem != "edge" && problem != "edges" && problem != "col")) {
      throw BadLine(
          "expected DIMACS's 'p sp', 'p max', 'p edge' or 'p col'; or else give --format edges");
    }
    nodes = words.number("the number of nodes");
    declared = words.number("the number of edges");
  });
  intake.start_with_own_weights(has_arcs || intake.options.weight_column());
  intake.number_nodes(heading, nodes);
  intake.direction = has_arcs ? Direction::directed : Direction::undirected;

  const std::string_view mark = has_arcs ? "a" : "e";
  const Count found =
      intake.scan_words(heading.rest(), [&](Words& words, EdgeList::Writer& writer) {
        const std::string_view kind = words.word();
        if (kind[0] == 'c' || kind == "n") return Count{0};
        if (kind != mark)
          throw BadLine(
              fmt::format("expected a line that starts with '{}', not {}", mark, in_quotes(kind)));
        const Count source = words.node(nodes);
        const Count target = words.node(nodes);
        writer.add(source, target, intake.weight(words));
        return Count{1};
      });
  // Some colouring problems count each edge from both ends.
  if (has_arcs || 2 * found != declared) intake.require_count(found, declared, "edges");
}

}  // namespace sixhop
