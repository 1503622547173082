#include "sixhop/io/text/categories.hpp"

#include <absl/container/flat_hash_map.h>

#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {

std::optional<Categories> find_categories(const Graph& graph, const Attribute& column,
                                          std::size_t most) {
  absl::flat_hash_map<std::string, std::uint32_t> numbers;
  const auto add_new = [&](const TextList& cells) {
    TextList fresh;
    for (std::size_t at = 0; at < cells.size() && numbers.size() <= most; ++at) {
      if (!is_missing(cells[at]) && numbers.try_emplace(std::string(cells[at])).second)
        fresh.push_back(cells[at]);
    }
    return fresh;
  };
  add_new(add_new(column.cells).concatenated(graph.comm()));
  if (numbers.size() > most) return std::nullopt;

  Categories found{{}, NodeArray<std::uint32_t>(graph)};
  for (const auto& entry : numbers) found.names.push_back(entry.first);
  std::ranges::sort(found.names);
  if (is_numeric(graph, column))
    std::ranges::stable_sort(found.names, {}, [](const std::string& name) {
      return std::strtod(name.c_str(), nullptr);
    });
  for (std::uint32_t at = 0; at < found.names.size(); ++at) numbers[found.names[at]] = at;
  for_each_node(graph, [&](Node node) {
    const auto entry = numbers.find(std::string(column.cells[graph.position(node)]));
    found.numbers[node] = entry != numbers.end() ? entry->second : no_node;
  });
  return found;
}

}  // namespace sixhop
