#include "sixhop/cli/job.hpp"

#include "sixhop/io/text/fields.hpp"

namespace sixhop {

Index require_node(const Graph& graph, std::string_view option, std::string_view id) {
  if (const std::optional<Index> index = graph.index_of(id)) return *index;
  const std::vector<std::string> ends = graph.ids_of({0, graph.node_count() - 1});
  throw bad_input("{}: the graph has no node {}; its ids run from {} to {}", option, in_quotes(id),
                  in_quotes(ends[0]), in_quotes(ends[1]));
}

}  // namespace sixhop
