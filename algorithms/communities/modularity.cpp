#include "sixhop/algorithms/communities/communities.hpp"
#include "sixhop/algorithms/communities/whole_weights.hpp"
#include "sixhop/algorithms/structure/degrees.hpp"
#include "sixhop/engine/combine_at_owners.hpp"
#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/fetch_values.hpp"

namespace sixhop {
namespace {

/// A power of two that brings the total strength near 2^50.
double weight_scale(const Graph& graph) {
  const NodeArray<double> strengths = total_strengths(graph);
  const double largest = max_over_nodes(graph, [&](Node node) { return strengths[node]; });
  if (largest == 0) return 1;
  if (largest < 1e-280 || largest > 1e280)
    throw bad_input("communities need weights of a moderate size, but some sum to {}", largest);
  const auto nodes = static_cast<double>(graph.node_count());
  const double share = sum_over_nodes(graph, [&](Node node) {
                         return ExactSum(strengths[node] / largest / nodes);
                       }).value();
  return std::ldexp(1.0, 49 - std::ilogb(share * nodes * largest));
}

}  // namespace

WholeWeights::WholeWeights(const Graph& graph, bool are_whole)
    : graph_(&graph),
      lists_(&graph.adjacency(Side::out)),
      weights_(graph.weighted() ? graph.weights(Side::out).data() : nullptr),
      strengths_(graph) {
  if (graph.directed()) throw std::logic_error("modularity needs an undirected graph");
  if (graph.weighted() && !are_whole) scale_ = weight_scale(graph);
  total_ = sum_over_nodes(graph, [&](Node node) {
    if (weights_ == nullptr) return strengths_[node] = static_cast<double>(graph.degree(node));
    double sum = 0;
    for_each_edge(node, [&](Node /*other*/, double weight) { sum += weight; });
    return strengths_[node] = sum;
  });
}

NodeArray<double> WholeWeights::strength_by(const Labels& labels) const {
  NodeArray<double> totals(*graph_);
  combine_at_owners<Sum<double>>(*graph_, totals, [&](auto offer) {
    for (Node node = 0; node < graph_->linked(); ++node) offer(labels[node], strengths_[node]);
  });
  return totals;
}

Labels with_ghosts(const Graph& graph, const Labels& labels) {
  Labels copy = Labels::with_ghosts(graph);
  std::copy_n(labels.begin(), graph.owned(), copy.begin());
  graph.halo().share(graph.comm(), graph.halo().all, copy.data());
  return copy;
}

Labels singletons(const Graph& graph) {
  Labels labels(graph);
  for_each_node(graph,
                [&](Node node) { labels[node] = static_cast<std::uint32_t>(graph.index(node)); });
  return labels;
}

double modularity(const Graph& graph, const Labels& labels, double resolution) {
  const WholeWeights whole(graph);
  const double total = whole.total_strength();
  if (total == 0) return std::nan("");
  const Labels seen = with_ghosts(graph, labels);
  const Adjacency::Runs runs(graph.adjacency(Side::out), graph.linked());
  const double inside = graph.comm().sum(parallel_sum_tasks(runs.size(), [&](std::size_t run) {
    const Range nodes = runs[run];
    double sum = 0;
    for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
      whole.for_each_edge(node, [&, own = seen[node]](Node other, double weight) {
        sum += weight * static_cast<double>(seen[other] == own);
      });
    }
    return sum;
  }));
  const NodeArray<double> strengths = whole.strength_by(labels);
  return inside / total - resolution * sum_over_nodes(graph, [&](Node node) {
                                         return ExactSum(std::pow(strengths[node] / total, 2));
                                       }).value();
}

Labels name_by_least(const Graph& graph, const Labels& labels) {
  Labels least(graph, no_node);
  combine_at_owners<Min<std::uint32_t>>(graph, least, [&](auto offer) {
    for (Node node = 0; node < graph.owned(); ++node)
      offer(labels[node], static_cast<std::uint32_t>(graph.index(node)));
  });
  Labels named(graph);
  std::ranges::copy(fetch_values(graph, least, {labels.data(), graph.owned()}), named.begin());
  return named;
}

}  // namespace sixhop
