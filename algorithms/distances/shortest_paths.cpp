#include "sixhop/algorithms/distances/shortest_paths.hpp"

#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/wave.hpp"

namespace sixhop {

NodeArray<double> shortest_paths(const Graph& graph, Index source, Side side) {
  graph.require_memory("the search", 24, 8);
  NodeArray<double> distance(graph, infinity);
  if (const std::optional<Node> node = graph.find(source)) distance[*node] = 0;
  Wave<Min<double>> wave(graph, side);
  wave.activate(source);

  const auto current = [&](Node node) { return distance[node]; };
  const auto extend = [](double length, double weight) {
    if (!(weight >= 0)) throw bad_input("shortest paths cannot use the weight {}", weight);
    return length + weight;
  };
  Supersteps steps(graph, "shortest paths");
  steps.keep("distance", distance);
  steps.keep("frontier", wave);
  steps.run([&] {
    wave.prefer_least(current);
    wave.step(current, extend, [&](Node node, double offered) {
      if (offered >= distance[node]) return false;
      distance[node] = offered;
      return true;
    });
    return !wave.finished();
  });
  return distance;
}

}  // namespace sixhop
