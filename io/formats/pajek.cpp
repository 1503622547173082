// Pajek's networks: a list of vertices, and then sections of arcs and edges.
#include "sixhop/io/formats/intake.hpp"

namespace sixhop {
namespace {

enum Section : Count { none, vertices, arcs, edges, arcs_list, edges_list, matrix, other };

Section section_named(std::string_view word) {
  constexpr std::array names{"*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"};
  return static_cast<Section>(
      arcs + static_cast<Count>(std::ranges::find(names, lower_case(word)) - names.begin()));
}

LineContext survey_sections(const LineBlock& block) {
  LineContext context;
  for_each_line(block, [&](Words& words) {
    if (words.peek() == '*') {
      context = {section_named(words.word()), 0};
    } else if (!words.is_empty()) {
      ++context.rows;
    }
  });
  return context;
}

struct PajekFinds {
  bool has_arcs = false;
  bool has_edges = false;
  bool has_weights = false;
  std::size_t columns = 1;  ///< of the node table that any vertex fills

  PajekFinds& operator+=(const PajekFinds& more) {
    has_arcs |= more.has_arcs;
    has_edges |= more.has_edges;
    has_weights |= more.has_weights;
    columns = std::max(columns, more.columns);
    return *this;
  }
};

constexpr std::array vertex_columns{"node", "label", "x", "y", "z"};

/// One thread's part of the reading.
class PajekParser {
 public:
  void parse(Intake& intake, const LineBlock& block, Count first_mode) {
    intake_ = &intake;
    writer_ = &intake.edges.writer();
    nodes_ = intake.edges.declared_nodes();
    LineContext place = LineContext{vertices, 0} += block.before;
    for_each_line(block, [&](Words& words) {
      if (words.is_empty()) return;
      if (words.peek() == '*') {
        const std::string_view name = words.word();
        place = {section_named(name), 0};
        if (place.section != other) return;
        throw BadLine(
            fmt::format("sixhop reads one network, without a section {}", in_quotes(name)));
      }
      if (place.section == vertices) {
        add_vertex(words, block);
      } else if (place.section == matrix) {
        add_matrix_row(words, place.rows++, first_mode);
      } else {
        add_links(words, static_cast<Section>(place.section));
      }
    });
  }

  PajekFinds finds;
  NodeTable::Rows rows;

 private:
  void add_vertex(Words& words, const LineBlock& block) {
    rows.cells.push_back(std::to_string(words.node(nodes_) + 1));
    const std::string_view label = words.phrase();
    rows.offsets.push_back(block.offset_of(std::to_address(label.begin())));
    rows.cells.push_back(label);
    std::size_t filled = label.empty() ? 1 : 2;
    for (std::size_t column = 2; column < vertex_columns.size(); ++column) {
      const std::string_view word = filled == column ? words.word() : "";
      rows.cells.push_back(looks_numeric(word) ? word : "");
      filled += looks_numeric(word) ? 1U : 0U;
    }
    finds.columns = std::max(finds.columns, filled);
  }

  void add_links(Words& words, Section section) {
    const bool is_edge = section == edges || section == edges_list;
    // A line may start with the number of its relation.
    if (Words ahead = words; ahead.word().ends_with(':')) words = ahead;
    const Count source = words.node(nodes_);
    if (section == arcs_list || section == edges_list) {
      while (!words.at_end()) add(source, words.node(nodes_), 1, is_edge);
      return;
    }
    const Count target = words.node(nodes_);
    // Colours, labels and times may come in place of a weight.
    const auto next = static_cast<unsigned char>(words.peek());
    const bool has_weight = std::isdigit(next) != 0 || next == '-' || next == '+' || next == '.';
    finds.has_weights |= has_weight;
    add(source, target, has_weight ? intake_->weight(words) : 1, is_edge);
  }

  /// With two modes, the rows are the first and the columns the second.
  void add_matrix_row(Words& words, Count row, Count first_mode) {
    if (row >= (first_mode > 0 ? first_mode : nodes_))
      throw BadLine("the matrix has too many rows");
    finds.has_weights = true;
    for (Count column = first_mode; column < nodes_; ++column) {
      if (words.at_end()) throw BadLine("the row of the matrix is too short");
      const double value = parse_weight(
          words.word(), false, !intake_->has_weights || intake_->options.allow_negative_weights);
      if (value != 0) add(row, column, value, first_mode > 0);
    }
    words.require_end();
  }

  void add(Count source, Count target, double weight, bool is_edge) {
    (is_edge ? finds.has_edges : finds.has_arcs) = true;
    writer_->add(source, target, weight);
    if (is_edge && intake_->mirrors_edges && source != target) writer_->add(target, source, weight);
  }

  Intake* intake_ = nullptr;
  EdgeList::Writer* writer_ = nullptr;
  Count nodes_ = 0;
};

/// Keeps the first `columns` of each row.
NodeTable::Rows narrowed(const NodeTable::Rows& rows, std::size_t columns) {
  NodeTable::Rows kept{{}, rows.offsets};
  for (std::size_t at = 0; at < rows.cells.size(); ++at) {
    if (at % vertex_columns.size() < columns) kept.cells.push_back(rows.cells[at]);
  }
  return kept;
}

}  // namespace

void read_pajek(Intake& intake) {
  Heading heading(intake.runtime.comm, intake.source());
  std::optional<std::string> line = heading.next_content("%#");
  if (line && lower_case(*line).contains("*network")) line = heading.next_content("%#");
  Count nodes = 0;
  Count first_mode = 0;
  parse_heading_line(heading, line, [&](Words& words) {
    if (lower_case(words.word()) != "*vertices") throw BadLine("expected Pajek's *Vertices");
    nodes = words.number("the number of vertices");
    if (!words.is_empty()) first_mode = words.node(nodes + 1, 0);
  });
  // Whether the file has weights shows only as it is read.
  intake.start_with_own_weights(intake.options.wants_own_weights());
  intake.number_nodes(heading, nodes);

  PerThread<PajekParser> parsers;
  const LineContext last =
      intake.scan({heading.rest()}, {.longest_line = max_list_bytes, .survey = survey_sections},
                  [&](const LineBlock& block) { parsers.mine().parse(intake, block, first_mode); });
  if (last.section == none)
    throw bad_input("{}: it has no *Arcs or *Edges; it may be cut short", intake.source().name);
  if (last.section == matrix)
    intake.require_count(last.rows, first_mode > 0 ? first_mode : nodes, "rows");
  PajekFinds finds;
  parsers.each([&](const PajekParser& parser) { finds += parser.finds; });
  finds = intake.runtime.comm.sum(finds);

  if (!finds.has_weights && intake.options.weight_column())
    throw bad_input("{}: the file has no weights", intake.source().name);
  if (finds.has_weights) intake.mention_weights();
  intake.has_weights &= finds.has_weights;
  intake.direction = finds.has_arcs ? Direction::directed : Direction::undirected;
  intake.mixes_directions = finds.has_arcs && finds.has_edges;

  std::vector<NodeTable::Rows> rows;
  parsers.each(
      [&](const PajekParser& parser) { rows.push_back(narrowed(parser.rows, finds.columns)); });
  intake.nodes.emplace(
      intake.source(),
      std::vector<std::string>(vertex_columns.begin(), vertex_columns.begin() + finds.columns),
      std::move(rows));
  if (first_mode == 0 || intake.options.project) return;
  intake.describe_nodes = [first_mode](Graph& graph) {
    graph.set_attribute(side_attribute(graph, [&](std::size_t position) {
      return graph.indices().begin + position < first_mode;
    }));
  };
}

}  // namespace sixhop
