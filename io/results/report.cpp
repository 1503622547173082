#include "sixhop/io/results/report.hpp"

#include "sixhop/engine/id_list.hpp"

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

Table node_table(const Graph& graph, std::vector<Column> columns) {
  const NodeIds& ids = graph.ids();
  columns.insert(columns.begin(),
                 ids.kind() == IdKind::numbers
                     ? Column("node", [&ids](std::size_t row) { return ids.number(row); })
                     : Column("node", [&ids](std::size_t row) { return ids.texts()[row]; }));
  return {"nodes", graph.owned(), std::move(columns)};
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

Json id_of(const Graph& graph, Index index) { return graph.ids_of({index})[0]; }

}  // namespace sixhop
