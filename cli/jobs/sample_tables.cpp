#include "sixhop/cli/jobs/sample_tables.hpp"

namespace sixhop {

Table tabulate_nodes(const Graph& graph, Design design, const Sample& sample) {
  const Range rows = even_part(sample.size(), graph.comm().rank(), graph.comm().size());
  std::vector<std::uint32_t> indices;
  std::vector<Count> degrees;
  std::vector<Count> groups;
  for (const Sighting& one : std::span(sample).subspan(rows.begin, rows.size())) {
    indices.push_back(one.index);
    degrees.push_back(one.degree());
    groups.push_back(one.group + Count{1});
  }
  Table table{name_of(design) + "-nodes",
              rows.size(),
              {id_list_column(graph, "node", indices), list_column("degree", degrees)}};
  if (crawls(design)) table.columns.push_back(list_column("crawler", groups));
  return table;
}

Table tabulate_edges(const Graph& graph, Design design, const Sample& sample) {
  const Bitmap sampled = sampled_nodes(graph, sample);
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> targets;
  for (std::size_t position = 0; position < graph.owned(); ++position) {
    const Node node = graph.node_at(position);
    if (!sampled.test(node)) continue;
    for (const Node other : graph.adjacency(Side::out).neighbours(node)) {
      if (sampled.test(other) ? indices[other] < indices[node] : design != Design::star) continue;
      sources.push_back(indices[node]);
      targets.push_back(indices[other]);
    }
  }
  return {name_of(design) + "-edges",
          sources.size(),
          {id_list_column(graph, "source", sources), id_list_column(graph, "target", targets)}};
}

Table tabulate_degrees(const Comm& comm, Design design, const std::vector<DegreeTail>& tail,
                       const Frame& frame, bool has_intervals) {
  const auto column = [&](const char* name, auto cell) {
    return list_column(name, map_list(tail, cell));
  };
  Table table = small_table(
      comm, name_of(design) + "-degrees", tail.size(),
      {column("at_least", &DegreeTail::degree),
       column("truth", [&](const DegreeTail& row) { return frame.share_from(row.degree); }),
       column("raw", &DegreeTail::raw),
       column("corrected", [](const DegreeTail& row) { return row.corrected.value; })});
  if (!has_intervals) return table;
  table.columns.push_back(
      column("corrected_low", [](const DegreeTail& row) { return row.corrected.low; }));
  table.columns.push_back(
      column("corrected_high", [](const DegreeTail& row) { return row.corrected.high; }));
  return table;
}

}  // namespace sixhop
