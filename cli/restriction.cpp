#include "sixhop/cli/restriction.hpp"

#include "sixhop/algorithms/connectivity/strong_components.hpp"
#include "sixhop/engine/derived_graph.hpp"

namespace sixhop {

Graph restrict_graph(Graph graph, Restriction restriction) {
  if (restriction == Restriction::none) return graph;
  const Labels labels = restriction == Restriction::largest_strong ? strong_components(graph).labels
                                                                   : weak_components(graph);
  Census census = take_census(graph, labels);
  census.others = {};  // makes room for the copy
  // Finding the component is part of loading.
  graph.runtime().supersteps = 0;
  if (census.largest == graph.node_count()) return graph;
  return induced_subgraph(graph, [&](Node node) { return labels[node] == census.largest_label; });
}

}  // namespace sixhop
