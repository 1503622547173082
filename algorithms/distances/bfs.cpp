#include "sixhop/algorithms/distances/bfs.hpp"

#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/wave.hpp"

namespace sixhop {

Bfs bfs(const Graph& graph, Index source, Side side) {
  graph.require_memory("the search", 8, 1);
  Bfs result{NodeArray<Hops>(graph, unreached), {1}};
  if (const std::optional<Node> node = graph.find(source)) result.distance[*node] = 0;
  Wave<Signal> wave(graph, side);
  wave.activate(source);

  Supersteps steps(graph, "bfs");
  steps.keep("distance", result.distance);
  steps.keep("frontier", wave);
  steps.keep("nodes_at", result.nodes_at);
  steps.run([&] {
    wave.step([distance = result.distance.data(),
               hops = static_cast<Hops>(result.nodes_at.size())](Node node) {
      distance[node] = hops;
      return true;
    });
    if (wave.active() == 0) return false;
    result.nodes_at.push_back(wave.active());
    return true;
  });
  return result;
}

}  // namespace sixhop
