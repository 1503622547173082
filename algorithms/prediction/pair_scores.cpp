#include "sixhop/algorithms/prediction/pair_scores.hpp"

#include <cmath>

#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/sums_by_key.hpp"

namespace sixhop {

PairScorer::PairScorer(const Graph& graph)
    : graph_(&graph),
      lists_(graph, [&](std::size_t at) { return graph.out_degree(graph.node_at(at)); }),
      degrees_(NodeArray<std::uint32_t>::with_ghosts(graph)),
      rarities_(graph.visible()) {
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  for_each_node(graph, [&](Node node) {
    degrees_[node] = static_cast<std::uint32_t>(graph.out_degree(node));
    std::ranges::transform(graph.adjacency(Side::out).neighbours(node),
                           lists_.own(graph.position(node)).begin(),
                           [&](Node other) { return indices[other]; });
  });
  graph.halo().share(graph.comm(), graph.halo().all, degrees_.data());
  parallel_for(graph.visible(),
               [&](std::size_t node) { rarities_[node] = 1 / std::log(degrees_[node]); });
}

std::vector<PairScores> PairScorer::score(std::span<const NodePair> pairs) {
  // In the order of their far ends, so that each list is fetched once.
  std::vector<std::uint64_t> order(pairs.size());
  for (std::uint32_t at = 0; at < pairs.size(); ++at) order[at] = pack(pairs[at].other, at);
  sort_numbers(order);
  std::vector<std::uint32_t> others(order.size());
  std::ranges::transform(order, others.begin(), high_half);
  const std::vector<std::uint32_t> degrees = fetch_values(*graph_, degrees_, others);

  std::vector<PairScores> scores(pairs.size());
  const auto cost = [&](std::size_t at) {
    return at > 0 && others[at] == others[at - 1] ? 0 : degrees[at];
  };
  in_rounds(graph_->comm(), order.size(), cost, [&](Range run) {
    lists_.fetch({others.data() + run.begin, others.data() + run.end});
    parallel_ranges(run.size(), 256, [&](Range part) {
      for (const std::uint64_t turn :
           std::span(order).subspan(run.begin + part.begin, part.size())) {
        const NodePair pair = pairs[low_half(turn)];
        const std::span<const Node> own = graph_->adjacency(Side::out).neighbours(pair.node);
        const std::span<const std::uint32_t> theirs = lists_[pair.other];
        double common = 0;
        double rarity = 0;
        intersect(lists_[graph_->index(pair.node)], theirs, std::identity(),
                  [&](std::size_t at, std::size_t /*there*/) {
                    ++common;
                    rarity += rarities_[own[at]];
                  });
        const double either = static_cast<double>(own.size() + theirs.size()) - common;
        scores[low_half(turn)] = {common, common / std::max(either, 1.0), rarity};
      }
    });
  });
  return scores;
}

std::vector<NodePair> PairScorer::propose(std::span<const Node> nodes, Count count,
                                          Count most_degree) {
  const auto for_each_go_between = [&](Node node, auto visit) {
    const std::span<const std::uint32_t> indices = lists_.own(graph_->position(node));
    const std::span<const Node> neighbours = graph_->adjacency(Side::out).neighbours(node);
    for (std::size_t at = 0; at < indices.size(); ++at) {
      if (degrees_[neighbours[at]] <= most_degree) visit(neighbours[at], indices[at]);
    }
  };
  const auto paths_from = [&](std::size_t at) {
    Count paths = 0;
    for_each_go_between(nodes[at], [&](Node other, std::uint32_t) { paths += degrees_[other]; });
    return paths;
  };
  std::vector<NodePair> pairs(nodes.size() * count, {no_node, 0});
  PerThread<SumsByKey<double>> all_sums;
  const auto propose_for = [&](std::size_t at) {
    const Node node = nodes[at];
    const auto index = static_cast<std::uint32_t>(graph_->index(node));
    SumsByKey<double>& sums = all_sums.mine();
    sums.start(std::min(paths_from(at) + degrees_[node] + 1, graph_->node_count()));
    sums[index] = 0;
    for (const std::uint32_t linked : lists_[index]) sums[linked] = 0;
    for_each_go_between(node, [&](Node between, std::uint32_t its_index) {
      for (const std::uint32_t other : lists_[its_index]) sums[other] += rarities_[between];
    });
    const std::span fresh = sums.entries().subspan(degrees_[node] + std::size_t{1});
    const std::span best = fresh.first(std::min<std::size_t>(count, fresh.size()));
    std::ranges::partial_sort(fresh, best.end(), {},
                              [](const auto& entry) { return std::pair(-entry.value, entry.key); });
    for (std::size_t place = 0; place < best.size(); ++place)
      pairs[at * count + place] = {node, best[place].key};
  };
  in_rounds(graph_->comm(), nodes.size(), paths_from, [&](Range run) {
    std::vector<std::uint32_t> wanted;
    for (const Node node : nodes.subspan(run.begin, run.size())) {
      for_each_go_between(node, [&](Node other, std::uint32_t index) {
        if (other >= graph_->owned()) wanted.push_back(index);
      });
    }
    lists_.fetch(std::move(wanted));
    parallel_ranges(run.size(), 16, [&](Range part) {
      for (std::size_t at = part.begin; at < part.end; ++at) propose_for(run.begin + at);
    });
  });
  std::erase_if(pairs, [](NodePair pair) { return pair.node == no_node; });
  return pairs;
}

}  // namespace sixhop
