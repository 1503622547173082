#include "sixhop/algorithms/communities/local_moves.hpp"
#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/combine_at_owners.hpp"
#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/node_subset.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/sums_by_key.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// Replaces each of `indices`, nodes of `graph`, by that node's value.
void look_up(const Graph& graph, const Labels& values, std::span<std::uint32_t> indices) {
  std::ranges::copy(fetch_values(graph, values, indices), indices.begin());
}

/// Numbers the labels from 0 in their order, and returns how many there are.
Count number_densely(const Graph& graph, Labels& labels) {
  Labels numbers(graph);
  combine_at_owners<Max<std::uint32_t>>(graph, numbers, [&](auto offer) {
    for (Node node = 0; node < graph.owned(); ++node) offer(labels[node], 1U);
  });
  const NodeSubset used(graph, [&](Node node) { return numbers[node] != 0; });
  for (Count number = used.mine().begin; number < used.mine().end; ++number)
    numbers[used.node(number)] = static_cast<std::uint32_t>(number);
  look_up(graph, numbers, {labels.data(), graph.owned()});
  return used.size();
}

/// A graph with a node for each of `count` communities. What is inside one becomes its loop.
Graph contract(const WholeWeights& whole, const Labels& numbers, Count count) {
  const Graph& graph = whole.graph();
  const Labels seen = with_ghosts(graph, numbers);
  Buffer<std::uint64_t> members(graph.linked());
  parallel_for(members.size(), [&](std::size_t node) {
    members[node] = pack(seen[node], static_cast<Node>(node));
  });
  sort_numbers(members);
  Buffer<Node> nodes(members.size());
  std::ranges::transform(members, nodes.begin(), low_half);

  const Adjacency& lists = graph.adjacency(Side::out);
  EdgeList edges(true);
  edges.declare_nodes(count);
  PerThread<SumsByKey<double>> all_sums;
  parallel_ranges(nodes.size(), 2048, [&](Range range) {
    SumsByKey<double>& between = all_sums.mine();
    EdgeList::Writer& writer = edges.writer();
    for (std::size_t first = range.begin, end = first; first < range.end; first = end) {
      const std::uint32_t own = high_half(members[first]);
      Count arcs = 0;
      for (; end < range.end && high_half(members[end]) == own; ++end)
        arcs += lists.degree(nodes[end]);
      between.start(std::min(arcs, count));
      for (std::size_t at = first; at < end; ++at) {
        lists.prefetch_ahead(nodes, at);
        whole.for_each_edge(nodes[at], [&](Node other, double weight) {
          if (seen[other] >= own) between[seen[other]] += weight;
        });
      }
      // An edge inside is met from both ends.
      for (const auto& edge : between.entries())
        writer.add(own, edge.key, edge.key == own ? edge.value / 2 : edge.value);
    }
  });
  return build_graph(graph.runtime(), std::move(edges),
                     {Direction::undirected, WeightRules::only(WeightRule::total)});
}

}  // namespace

Labels louvain(const Graph& graph, const LouvainOptions& options) {
  const WholeWeights finest(graph);
  Labels communities = singletons(graph);
  Count count = graph.node_count();
  Count level = 0;
  bool is_merging = true;
  std::optional<Graph> coarse;

  Supersteps steps(graph, "louvain");
  steps.keep("community", communities);
  steps.keep("count", count);
  steps.keep("level", level);
  steps.keep("is_merging", is_merging);
  steps.run([&] {
    LouvainOptions how = options;
    how.seed = Random(options.seed, level).bits();
    if (!is_merging) {
      communities = move_nodes(finest, with_ghosts(graph, communities), how);
      return false;
    }
    // Sums are exact, so a resumed job gets the same graph in one go.
    if (level > 0 && !coarse) coarse = contract(finest, communities, count);
    std::optional<WholeWeights> coarse_weights;
    const WholeWeights& whole = coarse ? coarse_weights.emplace(*coarse, true) : finest;
    Labels numbers = move_nodes(whole, singletons(whole.graph()), how);
    const Count before = std::exchange(count, number_densely(whole.graph(), numbers));
    look_up(whole.graph(), numbers, communities);
    ++level;
    is_merging = count < before;
    coarse = is_merging ? std::optional(contract(whole, numbers, count)) : std::nullopt;
    return true;
  });
  return name_by_least(graph, communities);
}

}  // namespace sixhop
