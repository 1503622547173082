#include "sixhop/io/text/numeric_attribute.hpp"

#include <absl/strings/str_join.h>

#include <cmath>

#include "sixhop/io/text/fields.hpp"

namespace sixhop {

const Attribute& find_attribute(const Graph& graph, std::string_view name) {
  const std::vector<Attribute>& columns = graph.attributes();
  if (const auto exact = std::ranges::find(columns, name, &Attribute::name); exact != columns.end())
    return *exact;
  std::vector<std::string> names;
  for (const Attribute& column : columns) {
    if (lower_case(column.name) == lower_case(name)) return column;
    names.push_back(in_quotes(column.name));
  }
  throw bad_input("the node table has no column {}; {}", in_quotes(name),
                  names.empty() ? "give one with --nodes" : "it has " + absl::StrJoin(names, ", "));
}

NodeArray<double> numeric_attribute(const Graph& graph, std::string_view name, double missing) {
  const Attribute& column = find_attribute(graph, name);
  const auto cell = [&](Node node) { return column.cells[graph.position(node)]; };
  const bool decimal_comma =
      sum_over_nodes(graph, [&](Node node) { return Count{shows_decimal_comma(cell(node))}; }) > 0;
  NodeArray<double> values(graph);
  const Count absent =
      graph.comm().sum(parallel_sum(graph.owned(), [&](std::size_t position) -> Count {
        const std::string_view text = column.cells[position];
        double& value = values[graph.node_at(position)];
        try {
          value = is_missing(text) ? std::nan("") : parse_real(text, decimal_comma);
        } catch (const BadLine& fault) {
          throw bad_input("column {} of node {}: {}", in_quotes(column.name),
                          in_quotes(graph.ids().text(position)), fault.what());
        }
        if (!std::isnan(value)) return 0;
        value = missing;
        return 1;
      }));
  if (absent > 0) {
    graph.runtime().note(fmt::format("column {} has no value for {} of the {} nodes",
                                     in_quotes(column.name), absent, graph.node_count()));
  }
  return values;
}

NodeArray<double> finite_attribute(const Graph& graph, std::string_view name) {
  NodeArray<double> values = numeric_attribute(graph, name, std::nan(""));
  for (Node position = 0; position < graph.owned(); ++position) {
    if (!std::isinf(values[graph.node_at(position)])) continue;
    throw bad_input("column {} of node {}: expected a finite number", in_quotes(name),
                    in_quotes(graph.ids().text(position)));
  }
  return values;
}

bool is_numeric(const Graph& graph, const Attribute& column) {
  return graph.comm().sum(parallel_sum(graph.owned(), [&](std::size_t at) {
    return Count{!is_missing(column.cells[at]) && !looks_numeric(column.cells[at])};
  })) == 0;
}

}  // namespace sixhop
