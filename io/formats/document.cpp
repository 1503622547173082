#include "sixhop/io/formats/document.hpp"

namespace sixhop {
namespace {

void require_id(const std::string& id, std::string_view role, Count offset) {
  if (id.empty()) throw LineFault(0, offset, fmt::format("expected {}, but there is none", role));
  if (std::ranges::any_of(id, [](char byte) { return ends_line(byte) || byte == '\0'; }))
    throw LineFault(0, offset, fmt::format("the id {} has a line break or a NUL", in_quotes(id)));
}

}  // namespace

void Document::read(Intake& intake, absl::FunctionRef<void(ByteStream&, Document&)> parse) {
  intake.start(intake.options.wants_own_weights());
  intake.ids_may_have_spaces = true;
  Document document(intake);
  intake.runtime.progress("reading", std::nullopt);
  intake.runtime.comm.on_root([&] {
    try {
      parse(*ByteStream::open(intake.source()), document);
      document.require_known_nodes();
    } catch (const LineFault& fault) {
      throw line_error(intake.source(), fault.offset, fault.what());
    }
  });
  document.share_findings();
}

void Document::add_node(const std::string& id, const Values& values, Count offset) {
  require_id(id, "a node's id", offset);
  const auto [entry, is_new] = undeclared_.try_emplace(id);
  if (!is_new && !entry->second)
    throw LineFault(0, offset, fmt::format("node {} is declared twice", in_quotes(id)));
  entry->second.reset();
  writer_->add_node(id);
  offsets_.push_back(offset);
  cells_.push_back({0, id});
  for (const auto& [name, text] : values) {
    const auto [column, is_first] = column_numbers_.try_emplace(name, columns_.size());
    if (is_first) columns_.push_back(name);
    if (columns_.size() > max_attributes + 1) {
      throw LineFault(0, offset, fmt::format("nodes have more than {} attributes", max_attributes));
    }
    Cell& cell = cells_.emplace_back(Cell{column->second, text});
    // A row of a table is one line.
    std::ranges::replace_if(cell.text, ends_line, ' ');
  }
}

void Document::add_edge(const std::string& source, const std::string& target, const Values& values,
                        std::optional<bool> directed, Count offset) {
  require_id(source, "an edge's source", offset);
  require_id(target, "an edge's target", offset);
  undeclared_.try_emplace(source, offset);
  undeclared_.try_emplace(target, offset);
  ++edges_;
  ++(directed ? by_direction_.at(*directed ? 1 : 0) : unmarked_);
  const double weight = weight_of(values, offset);
  writer_->add(source, target, weight);
  if (intake_->mirrors_edges && !directed.value_or(is_directed) && source != target)
    writer_->add(target, source, weight);
}

double Document::weight_of(const Values& values, Count offset) {
  const LoadOptions& options = intake_->options;
  const std::string wanted = lower_case(options.weight_column().value_or("weight"));
  const std::string* text = nullptr;
  for (const auto& [name, value] : values) {
    const std::string key = lower_case(name);
    const bool is_fallback = wanted == "weight" && key == "value" && text == nullptr;
    if (key == wanted || (is_fallback && looks_numeric(value))) text = &value;
  }
  if (text == nullptr) return 1;
  ++weighed_;
  try {
    return intake_->has_weights ? parse_weight(*text, false, options.allow_negative_weights) : 1;
  } catch (const BadLine& fault) {
    throw LineFault(0, offset, fault.what());
  }
}

void Document::require_known_nodes() const {
  // Some tools list edges only.
  if (offsets_.empty()) return;
  std::optional<std::pair<Count, std::string>> first;
  for (const auto& [id, offset] : undeclared_) {
    if (offset && (!first || std::pair(*offset, id) < *first)) first = {*offset, id};
  }
  if (!first) return;
  throw LineFault(0, first->first,
                  fmt::format("the edge names {}, which is not a node", in_quotes(first->second)));
}

NodeTable::Rows Document::node_rows() const {
  NodeTable::Rows rows{{}, offsets_};
  Fields row(columns_.size());
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    row[cells_[at].column] = cells_[at].text;
    if (at + 1 < cells_.size() && cells_[at + 1].column != 0) continue;
    for (std::string_view& text : row) rows.cells.push_back(std::exchange(text, {}));
  }
  return rows;
}

void Document::share_findings() {
  Intake& intake = *intake_;
  const Comm& comm = intake.runtime.comm;
  const bool directed = comm.any(is_directed);
  by_direction_.at(directed ? 1 : 0) += unmarked_;
  comm.sum_each(by_direction_);
  intake.mixes_directions = by_direction_[0] > 0 && by_direction_[1] > 0;
  intake.direction = by_direction_[1] > 0 || (directed && by_direction_[0] == 0)
                         ? Direction::directed
                         : Direction::undirected;

  const Count weighed = comm.sum(weighed_);
  const Count unweighed = comm.sum(edges_) - weighed;
  if (const auto column = intake.options.weight_column(); column && weighed == 0)
    throw bad_input("{}: no edge has the attribute {}", intake.source().name, in_quotes(*column));
  if (weighed > 0) intake.mention_weights();
  intake.has_weights &= weighed > 0;
  if (intake.has_weights && unweighed > 0 && !intake.mirrors_edges)
    intake.runtime.note(fmt::format("{} of the edges have no weight, and weigh 1", unweighed));

  TextList names;
  for (const std::string& column : columns_) {
    if (comm.is_root()) names.push_back(column);
  }
  names = names.concatenated(comm);
  std::vector<NodeTable::Rows> rows{node_rows()};
  columns_.resize(names.size());
  for (std::size_t at = 0; at < names.size(); ++at) columns_[at] = names[at];
  intake.nodes.emplace(intake.source(), columns_, std::move(rows));
}

}  // namespace sixhop
