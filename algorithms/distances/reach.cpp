#include "sixhop/algorithms/distances/reach.hpp"

#include "sixhop/engine/reduce.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/wave.hpp"

namespace sixhop {

Reach reach(const Graph& graph, Index source, Count most_hops, Side side) {
  Wave<Signal> wave(graph, side);
  wave.activate(source);
  std::vector<Count> nodes_at{1};
  Supersteps steps(graph, "reach");
  steps.keep("frontier", wave);
  steps.keep("nodes_at", nodes_at);
  steps.run([&] {
    wave.step([](Node) { return true; });
    if (wave.active() == 0) return false;
    nodes_at.push_back(wave.active());
    return nodes_at.size() <= most_hops;
  });
  const bool finished = wave.active() == 0;
  return {std::move(wave).heard(), std::move(nodes_at), finished};
}

Index largest_hub(const Graph& graph) {
  return best_node(graph, [&](Node node) { return static_cast<Node>(graph.out_degree(node)); });
}

HopSpread probe_spread(const Graph& graph) {
  constexpr Count most_hops = 200;
  double nodes = 0;
  double squares = 0;
  for (const Count count : reach(graph, largest_hub(graph), most_hops).nodes_at) {
    nodes += static_cast<double>(count);
    squares += static_cast<double>(count) * static_cast<double>(count);
  }
  return {nodes * nodes / squares, squares / nodes};
}

}  // namespace sixhop
