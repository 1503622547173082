#include "sixhop/tests/support/plain_graph.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <queue>
#include <random>

#include "sixhop/engine/build_graph.hpp"

namespace sixhop {

void PlainGraph::add(std::size_t source, std::size_t target, double weight) {
  out[source][target] = weight;
  if (!directed) out[target][source] = weight;
}

PlainGraph PlainGraph::reversed() const {
  PlainGraph result{decltype(out)(size()), directed};
  for (std::size_t node = 0; node < size(); ++node) {
    for (const auto& [next, weight] : out[node]) result.add(next, node, weight);
  }
  return result;
}

PlainGraph PlainGraph::simple() const {
  PlainGraph result{decltype(out)(size()), false};
  for (std::size_t node = 0; node < size(); ++node) {
    for (const auto& [next, weight] : out[node]) {
      if (next != node) result.add(node, next);
    }
  }
  return result;
}

std::vector<double> PlainGraph::distances_from(std::size_t source, bool weighted) const {
  using Entry = std::pair<double, std::size_t>;
  std::vector<double> distance(size(), infinity);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (queue.emplace(0, source); !queue.empty();) {
    const auto [length, node] = queue.top();
    queue.pop();
    if (distance[node] < infinity) continue;
    distance[node] = length;
    for (const auto& [next, weight] : out[node]) {
      if (distance[next] == infinity) queue.emplace(length + (weighted ? weight : 1), next);
    }
  }
  return distance;
}

std::vector<std::uint32_t> PlainGraph::components() const {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> graph(size());
  for (std::size_t node = 0; node < size(); ++node) {
    for (const auto& arc : out[node]) add_edge(node, arc.first, graph);
  }
  std::vector<std::uint32_t> names(size());
  boost::strong_components(graph, names.data());
  std::map<std::uint32_t, std::uint32_t> least;
  for (std::uint32_t node = 0; node < size(); ++node)
    names[node] = least.try_emplace(names[node], node).first->second;
  return names;
}

Graph PlainGraph::build(Runtime& runtime, bool weighted) const {
  EdgeList edges(weighted);
  edges.declare_nodes(size());
  for (std::size_t node = runtime.comm.rank(); node < size(); node += runtime.comm.size()) {
    for (const auto& [next, weight] : out[node]) {
      if (directed || node <= next) edges.writer().add(node, next, weight);
    }
  }
  return build_graph(runtime, std::move(edges),
                     {directed ? Direction::directed : Direction::undirected,
                      weighted ? WeightRules::only(WeightRule::total) : WeightRules{}});
}

PlainGraph random_graph(unsigned seed, std::size_t most_nodes) {
  std::mt19937 random(seed);
  const std::size_t nodes = seed < 6 ? seed / 2 + 1 : most_nodes - random() % (most_nodes * 3 / 4);
  PlainGraph graph{decltype(PlainGraph::out)(nodes), seed % 2 == 1};
  const auto any = [&] { return random() % nodes; };
  const auto weight = [&] { return static_cast<double>(random() % 40) / 7; };
  const std::size_t shape = seed / 2 % 5;
  const std::array<std::size_t, 5> edges{nodes * 2 / 3, nodes * 3 / 2, nodes * 12, nodes * 4,
                                         nodes / 30};
  for (std::size_t edge = 0; edge < edges.at(shape); ++edge) {
    const std::size_t source = any();
    const std::size_t target = any();
    graph.add(source, shape == 3 ? target >> (random() % 12) : target, weight());
  }
  for (std::size_t node = 1; shape == 4 && node < nodes; ++node) {
    graph.add((node - 1) * 7919 % nodes, node * 7919 % nodes, weight());
  }
  return graph;
}

}  // namespace sixhop
