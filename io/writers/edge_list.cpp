#include "sixhop/engine/id_list.hpp"
#include "sixhop/io/formats/format.hpp"
#include "sixhop/io/writers/writers.hpp"

namespace sixhop {

void write_edge_list(const Graph& graph, SharedText& file, char delimiter) {
  const char* const direction = graph.directed() ? "directed" : "undirected";
  file.append(fmt::format("{0}{1}\n# source{2}target{3}\n", edge_list_mark,
                          graph.facts().ambiguous() ? "direction unknown" : direction, delimiter,
                          graph.weighted() ? fmt::format("{}weight", delimiter) : ""));
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  const IdList ids = fetch_ids(graph, indices);
  const auto add_id = [&](TextBlock& text, Node node, bool starts_line) {
    if (ids.kind == IdKind::numbers) {
      text.add(ids.numbers[node]);
    } else {
      text.add_field(ids.texts[node], delimiter, starts_line);
    }
  };
  append_by_edge(graph, indices, file,
                 [&](TextBlock& text, Node source, Node target, const double* weight) {
                   add_id(text, source, true);
                   text.add(delimiter);
                   add_id(text, target, false);
                   if (weight != nullptr) text.add(delimiter, *weight);
                   text.add('\n');
                 });
}

}  // namespace sixhop
