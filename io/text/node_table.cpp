#include "sixhop/io/text/node_table.hpp"

#include <tuple>

#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/io/source/archive.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {
namespace {

bool is_header(const TableHead& head, std::size_t row) {
  const std::string_view first = head.lines[row].cell(0);
  if (looks_numeric(first)) return false;
  for (std::size_t column = 0; column < head.lines[row].cells.size(); ++column) {
    if (head.contrasts(row, column)) return true;
  }
  // "node1" is an id above "node2", but "node" is a header above anything.
  return names_nodes(first) && std::isdigit(static_cast<unsigned char>(first.back())) == 0 &&
         (row + 1 == head.lines.size() || !names_nodes(head.lines[row + 1].cell(0)) ||
          head.lines[row + 1].cell(0).starts_with(first));
}

void find_header(TableHead& head, std::optional<bool> header) {
  if (head.lines.empty()) return;
  if (header == false) return;
  std::size_t titles = 0;
  while (titles + 1 < head.lines.size() && head.lines[titles].filled() < 2) ++titles;
  if (titles < 10 && head.lines[titles].filled() >= 2 && names_nodes(head.lines[titles].cell(0)) &&
      is_header(head, titles)) {
    head.take_header(titles);
  } else if (header == true || is_header(head, 0)) {
    head.take_header(0);
  }
}

}  // namespace

NodeTable::NodeTable(const Runtime& runtime, const Source& file, std::optional<bool> header,
                     bool spaced_ids)
    : source_(file.member ? file : look_inside(file)[0]) {
  TableHead head(runtime.comm, source_, std::nullopt);
  if (head.delimiter == blanks && spaced_ids && !head.lines.empty() &&
      !looks_numeric(head.lines.back().cell(0)) && !looks_numeric(head.lines.back().cell(1))) {
    head.split_at(whole_line);
  }
  is_ours_ = !head.comments.empty() && head.comments[0] == node_table_mark;
  if (is_ours_) head.split_at('\t');
  find_header(head, is_ours_ ? true : header);
  std::size_t width = std::max<std::size_t>(1, head.names.size());
  for (const TableHead::Line& line : head.lines) {
    if (head.names.empty()) width = std::max(width, line.cells.size());
  }
  names_ = head.names;
  names_.resize(width);
  for (std::size_t column = 0; column < width; ++column) {
    const auto earlier = names_.begin() + static_cast<std::ptrdiff_t>(column);
    if (names_[column].empty() ||
        std::find(names_.begin() + (column > 0 ? 1 : 0), earlier, names_[column]) != earlier)
      names_[column] += fmt::format("{}{}", names_[column].empty() ? "" : "_", column + 1);
  }
  decimal_comma_ = head.uses_decimal_comma(1);

  PerThread<Rows> rows;
  scan_rows(runtime, head, [&](Fields& fields, Count offset) {
    if (fields[0].empty()) throw BadLine("expected an id in column 1, but it is empty");
    if (fields.size() > width) {
      throw BadLine(
          fmt::format("the line has {} fields but the table has {} columns", fields.size(), width));
    }
    fields.resize(width);
    for (const std::string_view field : fields) rows.mine().cells.push_back(field);
    rows.mine().offsets.push_back(offset);
  });
  parts_ = rows.take();
}

void NodeTable::require_ids_of(IdKind kind) const {
  for (const Rows& part : parts_) {
    for (std::size_t row = 0; row < part.offsets.size() && kind != IdKind::names; ++row) {
      const std::string_view id = part.cells[row * names_.size()];
      if (kind == IdKind::numbers ? plain_number(id).has_value() : is_plain_integer(id)) continue;
      throw line_error(
          source_, part.offsets[row],
          fmt::format("expected an id in column 1, but {} is not like the graph's, which are {}",
                      in_quotes(id), kind == IdKind::numbers ? "integers from 0" : "integers"));
    }
  }
}

void NodeTable::add_nodes_to(const Comm& comm, EdgeList& edges) {
  if (!is_ours_ && comm.any(edges.size() > 0) && !comm.any(edges.has_names()))
    require_ids_of(IdKind::signed_numbers);
  parallel_tasks(parts_.size(), [&](std::size_t part) {
    const TextList& cells = parts_[part].cells;
    EdgeList::Writer& writer = edges.writer();
    for (std::size_t at = 0; at < cells.size(); at += names_.size()) writer.add_node(cells[at]);
  });
}

Graph NodeTable::add_to(Graph graph) {
  require_ids_of(graph.ids().kind());
  TextList ids;
  for (const Rows& part : parts_) {
    for (std::size_t at = 0; at < part.cells.size(); at += names_.size())
      ids.push_back(part.cells[at]);
  }
  graph = with_nodes(std::move(graph), ids);
  add_columns_to(graph);
  return graph;
}

std::vector<NodeTable::Row> NodeTable::join(const Graph& graph) {
  const Comm& comm = graph.comm();
  const std::size_t width = names_.size();
  const IdDirectory directory(comm, graph.ids());
  std::vector<TextList> cells(comm.size());
  std::vector<std::vector<Count>> offsets(comm.size());
  for (const Rows& part : std::exchange(parts_, {})) {
    for (std::size_t row = 0; row < part.offsets.size(); ++row) {
      const std::size_t owner = directory.owner(part.cells[row * width]);
      for (std::size_t at = 0; at < width; ++at)
        cells[owner].push_back(part.cells[row * width + at]);
      offsets[owner].push_back(part.offsets[row]);
    }
  }
  cells = TextList::all_to_all(comm, std::move(cells));
  offsets = comm.all_to_all(std::move(offsets));
  for (std::size_t from = 0; from < comm.size(); ++from) {
    parts_.push_back({std::move(cells[from]), std::move(offsets[from])});
  }

  std::vector<Row> rows;
  for (const Rows& part : parts_) {
    for (std::size_t row = 0; row < part.offsets.size(); ++row) {
      rows.push_back({no_node, part.offsets[row], &part.cells, row * width});
    }
  }
  parallel_for(rows.size(), [&](std::size_t at) {
    rows[at].position = static_cast<Node>(graph.ids().find(rows[at].cell(0)).value_or(no_node));
  });
  std::ranges::sort(rows, {}, [](const Row& row) { return std::tuple(row.position, row.offset); });
  if (allows_strangers_)
    std::erase_if(rows, [](const Row& row) { return row.position == no_node; });
  const auto unknown = std::ranges::find(rows, no_node, &Row::position);
  const Count first = comm.min(unknown != rows.end() ? unknown->offset : ~Count{0});
  if (unknown != rows.end() && unknown->offset == first) {
    throw line_error(source_, first,
                     fmt::format("the graph has no node {}", in_quotes(unknown->cell(0))));
  }
  comm.barrier();
  return rows;
}

void NodeTable::add_columns_to(Graph& graph) {
  if (names_.size() == 1) return;
  const std::vector<Row> rows = join(graph);
  for (std::size_t column = 1; column < names_.size(); ++column) {
    TextList cells;
    for (const Row& row : rows) {
      while (cells.size() < row.position) cells.push_back("");
      if (cells.size() == row.position) cells.push_back(row.cell(column));
      if (cells[row.position] == row.cell(column)) continue;
      throw line_error(
          source_, row.offset,
          fmt::format("node {} is listed twice, with different values", in_quotes(row.cell(0))));
    }
    while (cells.size() < graph.owned()) cells.push_back("");
    // A delimiter at the end of each line makes no column.
    if (plain_number(names_[column]) && !graph.comm().any(!cells.bytes().empty())) continue;
    graph.set_attribute({names_[column], std::move(cells)});
  }
}

NodeArray<double> NodeTable::listed(const Graph& graph) {
  NodeArray<double> marks(graph);
  for (const Row& row : join(graph)) marks[graph.node_at(row.position)] = 1;
  return marks;
}

NodeArray<double> NodeTable::weights(const Graph& graph) {
  NodeArray<double> weights(graph);
  for (const Row& row : join(graph)) {
    double& weight = weights[graph.node_at(row.position)];
    try {
      weight = names_.size() == 1 ? 1 : weight + parse_weight(row.cell(1), decimal_comma_, false);
    } catch (const BadLine& fault) {
      throw line_error(source_, row.offset, fault.what());
    }
  }
  return weights;
}

}  // namespace sixhop
