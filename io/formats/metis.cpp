// METIS's format, and WebGraph's text. In both, the nth line lists the neighbours of the nth node.
#include "sixhop/io/formats/intake.hpp"

namespace sixhop {
namespace {

/// Calls `take(node, words, writer)` for each line, and returns how many there are.
template <class Take>
Count scan_numbered_lines(Intake& intake, const Heading& heading, Count nodes, Take take) {
  const ScanOptions how{.longest_line = max_list_bytes, .survey = count_rows};
  const auto parse = [&](const LineBlock& block) {
    EdgeList::Writer& writer = intake.edges.writer();
    Count node = block.before.rows;
    for_each_line(block, [&](Words& words) {
      if (is_comment_mark(words.peek())) return;
      if (node < nodes) {
        take(node, words, writer);
      } else if (!words.at_end()) {
        throw BadLine(
            fmt::format("the heading declares {} nodes, but this line would be node {}; "
                        "an empty line is a node too",
                        nodes, node + 1));
      }
      ++node;
    });
  };
  return intake.scan({heading.rest()}, how, parse).rows;
}

struct MetisHead {
  Count nodes = 0;
  Count edges = 0;
  bool has_weights = false;
  /// "node", and what each line has before the neighbours.
  std::vector<std::string> columns{"node"};
};

MetisHead read_metis_head(Heading& heading) {
  MetisHead head;
  parse_heading_line(heading, heading.next_content("%#"), [&](Words& words) {
    const std::string_view what = "METIS's counts of nodes and edges (or else give --format)";
    head.nodes = words.number(what);
    head.edges = words.number(what);
    const Count flags = words.is_empty() ? 0 : words.number("METIS's flags");
    const Count weights = words.is_empty() ? 1 : words.number("the number of node weights");
    if (flags > 111 || flags % 100 > 11 || flags % 10 > 1 || weights > 1000)
      throw BadLine(
          "expected METIS's flags, three digits of 0 or 1, and at most 1000 node weights");
    head.has_weights = flags % 10 == 1;
    if (flags >= 100) head.columns.emplace_back("size");
    for (Count at = 1; flags % 100 >= 10 && at <= std::max<Count>(weights, 1); ++at)
      head.columns.push_back(weights > 1 ? fmt::format("weight_{}", at) : "weight");
  });
  return head;
}

}  // namespace

void read_metis(Intake& intake) {
  Heading heading(intake.runtime.comm, intake.source(), max_list_bytes);
  const MetisHead head = read_metis_head(heading);
  intake.start_with_own_weights(head.has_weights);
  intake.number_nodes(heading, head.nodes);
  intake.direction = Direction::undirected;

  PerThread<NodeTable::Rows> rows;
  scan_numbered_lines(intake, heading, head.nodes,
                      [&](Count node, Words& words, EdgeList::Writer& writer) {
                        if (head.columns.size() > 1) {
                          NodeTable::Rows& mine = rows.mine();
                          mine.offsets.push_back(0);
                          mine.cells.push_back(std::to_string(node + 1));
                          for (std::size_t column = 1; column < head.columns.size(); ++column)
                            mine.cells.push_back(std::to_string(words.number("a node's weight")));
                        }
                        while (!words.at_end()) {
                          const Count neighbour = words.node(head.nodes);
                          if (head.has_weights && words.at_end())
                            throw BadLine("the last neighbour has no weight");
                          writer.add(node, neighbour, intake.weight(words));
                          if (head.has_weights && !intake.has_weights) words.word();
                        }
                      });
  intake.nodes.emplace(intake.source(), head.columns, rows.take());

  // Editors strip the empty lines of isolated nodes from the end, so lines are not counted.
  const Count listed = intake.runtime.comm.sum(intake.edges.size());
  intake.check = [&intake, listed, declared = head.edges](const Graph& graph) {
    // A loop is listed once.
    if (listed + graph.facts().self_loops != 2 * declared)
      intake.require_count(listed, 2 * declared, "ends of edges");
    if (graph.facts().symmetric) return;
    throw bad_input(
        "{}: some edge is not listed alike from both its ends; an empty line is a node too",
        intake.source().name);
  };
}

void read_webgraph_text(Intake& intake) {
  Heading heading(intake.runtime.comm, intake.source(), max_list_bytes);
  Count nodes = 0;
  parse_heading_line(heading, heading.next_content("%#"), [&](Words& words) {
    nodes = words.number("the number of nodes");
    words.require_end();
  });
  intake.start_with_own_weights(false);
  intake.number_nodes(heading, nodes, 0);
  intake.direction = Direction::directed;
  const Count lines = scan_numbered_lines(intake, heading, nodes,
                                          [&](Count node, Words& words, EdgeList::Writer& writer) {
                                            while (!words.at_end())
                                              writer.add(node, words.node(nodes, 0));
                                          });
  intake.require_count(std::min(lines, nodes), nodes, "nodes");
}

}  // namespace sixhop
