#include "sixhop/algorithms/distances/bfs.hpp"

#include <numeric>

#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/wave.hpp"

namespace sixhop {

Bfs bfs(const Graph& graph, Index source, Side side, Horizon horizon) {
  graph.require_memory("the search", 8, 1);
  Bfs result{NodeArray<Hops>(graph, unreached), {1}};
  if (const std::optional<Node> node = graph.find(source)) result.distance[*node] = 0;
  Wave<Signal> wave(graph, side);
  wave.activate(source);

  Supersteps steps(graph, "bfs");
  steps.keep("distance", result.distance);
  steps.keep("frontier", wave);
  steps.keep("nodes_at", result.nodes_at);
  Count found = 0;
  steps.run([&] {
    if (found == 0) found = std::reduce(result.nodes_at.begin(), result.nodes_at.end());
    wave.step([distance = result.distance.data(),
               hops = static_cast<Hops>(result.nodes_at.size())](Node node) {
      distance[node] = hops;
      return true;
    });
    if (wave.active() == 0) return false;
    found += result.nodes_at.emplace_back(wave.active());
    return result.nodes_at.size() <= horizon.hops && found < horizon.nodes;
  });
  return result;
}

}  // namespace sixhop
