#include "sixhop/io/formats/intake.hpp"

#include "sixhop/engine/build_graph.hpp"

namespace sixhop {

void Intake::start_with_own_weights(bool file_has_them) {
  if (const std::optional<std::string> column = options.weight_column()) {
    if (!file_has_them) throw bad_input("{}: the file has no weights", source().name);
    // The third word of a line is the weight in all such formats that have columns.
    if (column != "weight" && column != "3") {
      throw bad_input("{}: {} has no named columns; give --weight weight for its own weights",
                      source().name, inputs.format().title);
    }
  }
  start(file_has_them && options.wants_own_weights());
  if (file_has_them) mention_weights();
}

void Intake::mention_weights(std::string_view choice) const {
  if (has_weights || options.weight || options.project || !options.mention_weights || mirrors_edges)
    return;
  runtime.note(fmt::format("{} has weights, which this run ignores; to use them, give --weight {}",
                           source().name, choice));
}

void Intake::number_nodes(const Heading& heading, Count count, Count first_id) {
  if (count == 0 || count > max_nodes) {
    throw heading.error(
        fmt::format("the graph has {} nodes; it must have from 1 to {}", count, max_nodes));
  }
  require_build_memory(runtime.comm, 0, static_cast<double>(count), {});
  edges.declare_nodes(count, first_id);
}

void Intake::add_numbered_nodes(std::string_view prefix, Count count) {
  if (count > max_nodes)
    throw bad_input("{} declares {} nodes; the limit is {}", source().name, count, max_nodes);
  require_build_memory(runtime.comm, 0, static_cast<double>(count) * (prefix.empty() ? 1 : 4), {});
  const Range mine = even_part(count, runtime.comm.rank(), runtime.comm.size());
  parallel_for(mine.size(), [&](std::size_t at) {
    edges.writer().add_node(fmt::format("{}{}", prefix, mine.begin + at + 1));
  });
}

void Intake::name_sides() {
  direction = Direction::undirected;
  describe_nodes = [earlier = describe_nodes](Graph& graph) {
    if (graph.ids().kind() == IdKind::names) {
      graph.set_attribute(side_attribute(graph, [&](std::size_t position) {
        return graph.ids().texts()[position].starts_with(side_prefixes[0]);
      }));
    }
    if (earlier) earlier(graph);
  };
}

LineContext Intake::scan(const std::vector<TextFile>& files, ScanOptions how,
                         absl::FunctionRef<void(const LineBlock&)> parse) {
  how.block_bytes = options.block_bytes;
  how.after_round = [&](double done) {
    // Early lines are often shorter than later ones, so this errs on the low side.
    const auto records = static_cast<double>(runtime.comm.sum(edges.size()));
    const double expected = done > 0.01 ? std::max(records, 0.8 * records / done) : 80 * records;
    require_build_memory(runtime.comm, expected, 0, options.rules(has_weights));
  };
  return scan_lines(runtime, files, how, parse);
}

void Intake::require_count(Count found, Count declared, std::string_view things) const {
  if (found == declared) return;
  throw bad_input("{}: it declares {} {} but has {}{}", source().name, declared, things, found,
                  found < declared ? "; it may be cut short" : "");
}

Attribute side_attribute(const Graph& graph, absl::FunctionRef<bool(std::size_t)> is_left) {
  Attribute side{"side", {}};
  for (std::size_t position = 0; position < graph.owned(); ++position)
    side.cells.push_back(is_left(position) ? "left" : "right");
  return side;
}

LineContext count_rows(const LineBlock& block) {
  LineContext context;
  for_each_line(block,
                [&](Words& words) { context.rows += is_comment_mark(words.peek()) ? 0U : 1U; });
  return context;
}

}  // namespace sixhop
