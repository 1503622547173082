#include "sixhop/cli/restriction.hpp"

#include "sixhop/algorithms/connectivity/strong_components.hpp"
#include "sixhop/engine/derived_graph.hpp"

namespace sixhop {

Graph restrict_graph(Graph graph, Restriction restriction) {
  if (restriction == Restriction::none) return graph;
  const Labels labels = restriction == Restriction::largest_strong ? strong_components(graph).labels
                                                                   : weak_components(graph);
  const Index largest = take_census(graph, labels).largest_label;
  const auto keep = [&](Node node) { return labels[node] == largest; };
  // Finding the component is part of loading.
  graph.runtime().supersteps = 0;
  if (sum_over_nodes(graph, [&](Node node) { return Count{keep(node)}; }) == graph.node_count())
    return graph;
  return induced_subgraph(graph, keep);
}

}  // namespace sixhop
