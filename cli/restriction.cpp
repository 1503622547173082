#include "sixhop/cli/restriction.hpp"

#include <absl/strings/ascii.h>
#include <xxhash.h>

#include <cmath>

#include "sixhop/algorithms/connectivity/strong_components.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

/// Of "https://ann@Example.org:80/a", "example.org".
std::string host_of(std::string_view url) {
  if (const std::size_t scheme = url.find("://"); scheme < url.find('/'))
    url.remove_prefix(scheme + 3);
  url = url.substr(0, url.find_first_of("/?#"));
  url.remove_prefix(url.rfind('@') + 1);
  return lower_case(url.ends_with(']') ? url : url.substr(0, url.rfind(':')));
}

/// Calls `take(node, cell)` for a column of the node table, or for the `host` of ids that are URLs.
template <class Take>
void for_each_cell(const Graph& graph, const std::string& name, Take take) {
  const bool means_host = name == "host" && graph.ids().kind() == IdKind::names &&
                          std::ranges::none_of(graph.attributes(), [](const Attribute& column) {
                            return lower_case(column.name) == "host";
                          });
  const TextList& cells = means_host ? graph.ids().texts() : find_attribute(graph, name).cells;
  for_each_node(graph, [&](Node node) {
    const std::string_view cell = cells[graph.position(node)];
    take(node, means_host ? std::string_view(host_of(cell)) : cell);
  });
}

bool is_same_value(std::string_view cell, const std::string& value) {
  // igraph writes the class 1 as 1.0.
  const auto is_real = [](std::string_view text) {
    return looks_numeric(text) && !text.contains(',');
  };
  return cell == value || ((cell.contains('.') || value.contains('.')) && is_real(cell) &&
                           is_real(value) && parse_real(cell, false) == parse_real(value, false));
}

void rule_out(const Graph& graph, const Condition& test, NodeArray<bool>& fails) {
  if (test.relation.ends_with('=') && test.relation[0] != '<' && test.relation[0] != '>') {
    for_each_cell(graph, test.column, [&](Node node, std::string_view cell) {
      fails[node] |= is_same_value(cell, test.value) == (test.relation == "!=");
    });
    return;
  }
  const NodeArray<double> values = numeric_attribute(graph, test.column, std::nan(""));
  const double bound = parse_number(test.value);
  for_each_node(graph, [&](Node node) {
    const bool beyond = test.relation[0] == '<' ? values[node] < bound : values[node] > bound;
    const bool is_level = test.relation.ends_with('=') && values[node] == bound;
    fails[node] |= !beyond && !is_level;
  });
}

Graph keep_matching_nodes(const Graph& graph, const std::vector<Condition>& conditions) {
  NodeArray<bool> fails(graph);
  for (const Condition& condition : conditions) rule_out(graph, condition, fails);
  if (sum_over_nodes(graph, [&](Node node) { return Count{!fails[node]}; }) == 0)
    throw bad_input("--where: no node matches");
  return induced_subgraph(graph, [&](Node node) { return !fails[node]; });
}

Graph keep_edges_by(const Graph& graph, const std::string& name, bool must_differ) {
  auto hashes = NodeArray<std::uint64_t>::with_ghosts(graph);
  for_each_cell(graph, name, [&](Node node, std::string_view cell) {
    hashes[node] = is_missing(cell) ? 0 : XXH3_64bits(cell.data(), cell.size());
  });
  if (const Count unknown =
          sum_over_nodes(graph, [&](Node node) { return Count{hashes[node] == 0}; })) {
    graph.runtime().note(fmt::format("{} of the nodes have no {}, so their edges are left out",
                                     unknown, in_quotes(name)));
  }
  graph.halo().share(graph.comm(), graph.halo().all, hashes.data());
  return edge_subgraph(graph, [&](Node one, Node other) {
    return hashes[one] != 0 && hashes[other] != 0 && (hashes[one] != hashes[other]) == must_differ;
  });
}

Graph keep_largest(Graph graph, bool strong) {
  const Labels labels = strong ? strong_components(graph).labels : weak_components(graph);
  Census census = take_census(graph, labels);
  census.others = {};  // makes room for the copy
  // Finding the component is part of loading.
  graph.runtime().supersteps = 0;
  if (census.largest == graph.node_count()) return graph;
  return induced_subgraph(graph, [&](Node node) { return labels[node] == census.largest_label; });
}

}  // namespace

Condition::Condition(const std::string& text) {
  const std::size_t at = text.find_first_of("!<>=");
  if (at != std::string::npos)
    relation = text.substr(at, text.compare(at + 1, 1, "=") == 0 ? 2 : 1);
  if (at == 0 || relation.empty() || relation == "!")
    throw bad_input("expected such as country=DE or 'age>=18', not {}", in_quotes(text));
  column = std::string(absl::StripAsciiWhitespace(text.substr(0, at)));
  value = std::string(absl::StripAsciiWhitespace(text.substr(at + relation.size())));
  if (relation[0] == '<' || relation[0] == '>') static_cast<void>(parse_number(value));
}

void Restriction::declare(Options& options) {
  options
      .add_custom("where", "TEST", "Use only the nodes whose attribute passes, as in 'age>=18'",
                  [this](const std::string& text) { conditions.emplace_back(text); })
      .repeatable();
  options.add("across", "NAME", across, "Use only the edges whose ends differ in this attribute");
  options.add("within", "NAME", within, "Use only the edges whose ends agree in this attribute");
  options.add_flag("no-loops", no_loops, "Leave out the loops");
  options.add_switch("largest-component", component, Component::largest_weak,
                     "Use only the largest weak component");
  options
      .add_switch("largest-strong-component", component, Component::largest_strong,
                  "Use only the largest strong component")
      .excludes("largest-component");
}

Graph Restriction::apply(Graph graph) const {
  if (!conditions.empty()) graph = keep_matching_nodes(graph, conditions);
  if (across) graph = keep_edges_by(graph, *across, true);
  if (within) graph = keep_edges_by(graph, *within, false);
  if (no_loops && graph.facts().self_loops > 0) graph = edge_subgraph(graph, std::not_equal_to());
  if (component == Component::all) return graph;
  return keep_largest(std::move(graph), component == Component::largest_strong);
}

}  // namespace sixhop
