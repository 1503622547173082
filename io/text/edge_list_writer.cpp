#include "sixhop/io/text/edge_list_writer.hpp"

#include "sixhop/engine/id_list.hpp"
#include "sixhop/io/text/edge_layout.hpp"
#include "sixhop/io/text/text_writer.hpp"

namespace sixhop {
namespace {

std::string heading(const Graph& graph, char delimiter) {
  const char* const direction = graph.directed() ? "directed" : "undirected";
  std::string text =
      fmt::format("{}{}\n# source{}target", edge_list_mark,
                  graph.facts().ambiguous() ? "direction unknown" : direction, delimiter);
  if (graph.weighted()) text += fmt::format("{}weight", delimiter);
  return text + '\n';
}

}  // namespace

void write_edge_list(const Graph& graph, const Path& path, const Path& shown, char delimiter) {
  const Adjacency& lists = graph.adjacency(Side::out);
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  const IdList ids = fetch_ids(graph, indices);
  const double* const weights = graph.weighted() ? graph.weights(Side::out).data() : nullptr;
  const std::vector<Range> batches = graph.batches_by_position(Side::out, Count{1} << 16);

  const auto add_id = [&](TextBlock& text, Node node, bool starts_line) {
    if (ids.kind == IdKind::numbers) {
      text.add(ids.numbers[node]);
    } else {
      text.add_field(ids.texts[node], delimiter, starts_line);
    }
  };
  const auto format = [&](std::size_t batch, TextBlock& text) {
    for (std::size_t position = batches[batch].begin; position < batches[batch].end; ++position) {
      const Node source = graph.node_at(position);
      const Range arcs = lists.arcs(source);
      for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
        if (!graph.directed() && indices[lists.targets[arc]] < indices[source]) continue;
        add_id(text, source, true);
        text.add(delimiter);
        add_id(text, lists.targets[arc], false);
        if (weights != nullptr) {
          text.add(delimiter);
          text.add(weights[arc]);
        }
        text.add('\n');
      }
    }
  };
  write_blocks(graph.comm(), path, shown, heading(graph, delimiter), batches.size(), format);
}

}  // namespace sixhop
