#include "sixhop/io/results/report.hpp"

#include "sixhop/engine/id_list.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {

Column id_column(const Graph& graph, std::string name, const NodeArray<std::uint32_t>& indices) {
  Buffer<std::uint32_t> by_position(graph.owned());
  for_each_node(graph, [&](Node node) { by_position[graph.position(node)] = indices[node]; });
  return id_list_column(graph, std::move(name), by_position);
}

Column id_list_column(const Graph& graph, std::string name,
                      std::span<const std::uint32_t> indices) {
  IdList ids = fetch_ids(graph, indices);
  return ids.kind == IdKind::numbers ? list_column(std::move(name), std::move(ids.numbers))
                                     : list_column(std::move(name), std::move(ids.texts));
}

const Attribute* find_labels(const Graph& graph) {
  for (const std::string_view name : {"label", "name"}) {
    for (const Attribute& attribute : graph.attributes()) {
      if (lower_case(attribute.name) == name) return &attribute;
    }
  }
  return nullptr;
}

Column attribute_column(const Attribute& attribute) {
  return {attribute.name, [&attribute](std::size_t row) { return attribute.cells[row]; }};
}

Table id_table(const Graph& graph) {
  const NodeIds& ids = graph.ids();
  return {"nodes",
          graph.owned(),
          {ids.kind() == IdKind::numbers
               ? Column("node", [&ids](std::size_t row) { return ids.number(row); })
               : Column("node", [&ids](std::size_t row) { return ids.texts()[row]; })}};
}

Table node_table(const Graph& graph, std::vector<Column> columns) {
  Table table = id_table(graph);
  std::ranges::move(columns, std::back_inserter(table.columns));
  const Attribute* const labels = find_labels(graph);
  if (labels != nullptr && std::ranges::count(table.columns, labels->name, &Column::name) == 0)
    table.columns.push_back(attribute_column(*labels));
  return table;
}

Json describe_scores(const Graph& graph, const std::vector<ScoredNode>& nodes,
                     const std::string& key) {
  const std::vector<Index> indices = map_list(nodes, &ScoredNode::index);
  const std::vector<std::string> ids = graph.ids_of(indices);
  Json rows = Json::array();
  for (std::size_t at = 0; at < nodes.size(); ++at)
    rows.push_back({{"node", ids[at]}, {key, nodes[at].score}});
  if (const Attribute* const column = find_labels(graph)) {
    const std::vector<std::string> labels = graph.texts_of(
        indices, [&](std::size_t position) { return std::string(column->cells[position]); });
    for (std::size_t at = 0; at < nodes.size(); ++at) rows[at]["label"] = labels[at];
  }
  return rows;
}

Table histogram_table(const Comm& comm, std::string name, std::string value_name,
                      std::string count_name, const Histogram& histogram) {
  const std::vector<Count> values = map_list(histogram, &Histogram::value_type::first);
  const std::vector<Count> counts = map_list(histogram, &Histogram::value_type::second);
  return small_table(
      comm, std::move(name), histogram.size(),
      {list_column(std::move(value_name), values), list_column(std::move(count_name), counts)});
}

Series series_of(const Histogram& histogram) {
  Series series;
  for (const auto& [value, count] : histogram) {
    series.x.push_back(static_cast<double>(value));
    series.y.push_back(static_cast<double>(count));
  }
  return series;
}

Series tail_series(std::string name, const Histogram& histogram) {
  Series series = series_of(Histogram(histogram.upper_bound(0), histogram.end()));
  series.name = std::move(name);
  std::partial_sum(series.y.rbegin(), series.y.rend(), series.y.rbegin());
  const double all = series.y.empty() ? 1 : series.y[0];
  for (double& count : series.y) count /= all;
  return series;
}

Json id_of(const Graph& graph, Index index) { return graph.ids_of({index})[0]; }

}  // namespace sixhop
