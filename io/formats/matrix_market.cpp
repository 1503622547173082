// Matrix Market's coordinate format. Entry (i, j) is an arc from i to j.
#include "sixhop/io/formats/intake.hpp"

namespace sixhop {
namespace {

struct Banner {
  std::optional<bool> has_values;
  Direction direction = Direction::unstated;
  bool is_skew = false;
};

Banner read_banner(const Heading& heading, const std::string& line) {
  Banner banner;
  parse_heading_line(heading, lower_case(line), [&](Words& words) {
    words.word();
    const std::string_view object = words.word();
    const std::string_view layout = words.word();
    const std::string_view field = words.word();
    const std::string_view symmetry = words.word();
    if (object != "matrix" || layout != "coordinate") {
      throw BadLine("expected 'matrix coordinate'; save a dense array as a sparse matrix");
    }
    // A complex value is no weight.
    banner.has_values = field != "pattern" && field != "complex";
    banner.is_skew = symmetry == "skew-symmetric";
    if (symmetry == "symmetric" || symmetry == "hermitian") {
      banner.direction = Direction::undirected;
    } else if (symmetry == "general" || banner.is_skew) {
      banner.direction = Direction::directed;
    } else {
      throw BadLine("expected general, symmetric, skew-symmetric or hermitian, not " +
                    in_quotes(symmetry));
    }
  });
  return banner;
}

struct MatrixHead {
  Banner banner;
  Count rows = 0;
  Count columns = 0;
  Count entries = 0;
};

MatrixHead read_matrix_head(Heading& heading) {
  MatrixHead head;
  std::optional<std::string> line;
  while ((line = heading.next_content("")) && is_comment_mark(line->front())) {
    if (!head.banner.has_values && lower_case(*line).find("%matrixmarket") < 2)
      head.banner = read_banner(heading, *line);
  }
  parse_heading_line(heading, line, [&](Words& words) {
    const std::string_view what = "the counts of a matrix (or else give --format edges)";
    head.rows = words.number(what);
    head.columns = words.number(what);
    head.entries = words.number(what);
    words.require_end();
    if (head.rows != head.columns && head.banner.direction == Direction::undirected)
      throw BadLine("a symmetric matrix must be square");
  });
  return head;
}

/// A matrix that is not square joins two kinds of node.
void start_two_sides(Intake& intake, const MatrixHead& head) {
  intake.name_sides();
  intake.add_numbered_nodes(Intake::side_prefixes[0], head.rows);
  intake.add_numbered_nodes(Intake::side_prefixes[1], head.columns);
}

}  // namespace

void read_matrix_market(Intake& intake) {
  Heading heading(intake.runtime.comm, intake.source());
  const MatrixHead head = read_matrix_head(heading);
  const LoadOptions& options = intake.options;
  const Banner& banner = head.banner;
  intake.start_with_own_weights(banner.has_values.value_or(options.weight_column().has_value()));
  intake.direction = banner.direction;
  const bool has_sides = head.rows != head.columns && !options.project;
  if (has_sides) {
    start_two_sides(intake, head);
  } else {
    intake.number_nodes(heading, std::max(head.rows, head.columns));
  }
  // Half of such a matrix is listed, and stands for all of it.
  const bool mirrors = banner.is_skew
                           ? options.direction != Direction::undirected
                           : banner.direction == Direction::undirected &&
                                 (options.direction == Direction::directed || options.project);

  const Count found = intake.scan_words(heading.rest(), [&](Words& words,
                                                            EdgeList::Writer& writer) {
    const Count row = words.node(head.rows);
    const Count column = words.node(head.columns);
    const double weight = intake.weight(words);
    if (has_sides) {
      writer.add(fmt::format("{}{}", Intake::side_prefixes[0], row + 1),
                 fmt::format("{}{}", Intake::side_prefixes[1], column + 1), weight);
      return Count{1};
    }
    writer.add(row, column, weight);
    if (mirrors && row != column) {
      if (banner.is_skew && intake.has_weights && !options.allow_negative_weights)
        throw BadLine("a skew-symmetric matrix has negative weights, which this job cannot take");
      writer.add(column, row, banner.is_skew ? 0 - weight : weight);
    }
    return Count{1};
  });
  intake.require_count(found, head.entries, "entries");
}

}  // namespace sixhop
