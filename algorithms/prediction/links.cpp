#include "sixhop/algorithms/prediction/links.hpp"

#include <cmath>

#include "sixhop/algorithms/prediction/pair_scores.hpp"
#include "sixhop/algorithms/statistics/logistic.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/reduce.hpp"

namespace sixhop {
namespace {

Random for_pair(std::uint64_t seed, std::uint32_t one, std::uint32_t other) {
  return {seed, pack(std::min(one, other), std::max(one, other))};
}

/// Collective: the rows for the regression. The outcomes are left out.
Examples describe_pairs(const Graph& graph, const LinkOptions& options,
                        std::span<const NodePair> pairs, std::span<const PairScores> scores) {
  std::vector<std::uint32_t> others(pairs.size());
  std::ranges::transform(pairs, others.begin(), &NodePair::other);
  Examples rows{PairScores().size()};
  std::vector<std::vector<double>> theirs;
  for (const NodeTrait& trait : options.traits) {
    theirs.push_back(fetch_values(graph, trait.values, others));
    rows.width += trait.is_number ? 2 : 1;
  }
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    const auto [common, jaccard, adamic_adar] = scores[at];
    rows.features.insert(rows.features.end(),
                         {std::log1p(common), jaccard, std::log1p(adamic_adar)});
    for (std::size_t trait = 0; trait < theirs.size(); ++trait) {
      const double gap = std::abs(options.traits[trait].values[pairs[at].node] - theirs[trait][at]);
      rows.features.push_back(std::isnan(gap) ? gap : static_cast<double>(gap == 0));
      if (options.traits[trait].is_number) rows.features.push_back(gap);
    }
  }
  return rows;
}

class Trial {
 public:
  Trial(const Graph& graph, const LinkOptions& options)
      : graph_(&graph),
        options_(&options),
        indices_(graph.visible_indices()),
        share_(std::min(options.held_out, static_cast<double>(options.most_held_out) /
                                              static_cast<double>(graph.facts().edges))) {}

  /// Returns the regression on all the pairs.
  Logistic run(LinkPredictions& found) {
    const Comm& comm = graph_->comm();
    const std::size_t edges = list_held_out();
    found.held_out = comm.sum(edges);
    draw_non_edges(found.held_out);
    found.non_edges = comm.sum(pairs_.size() - edges);
    if (found.held_out == 0 || found.non_edges == 0) {
      throw bad_input("there is no {} to test on", found.held_out == 0
                                                       ? "held-out edge (try a larger --holdout)"
                                                       : "pair of nodes without an edge");
    }
    const std::vector<PairScores> scores = score_without_held_out();
    Examples cases = describe_pairs(*graph_, *options_, pairs_, scores);
    cases.outcomes.assign(edges, 1);
    cases.outcomes.resize(pairs_.size(), 0);
    std::vector<double> column(pairs_.size());
    for (std::size_t kind = 0; kind < PairScores().size(); ++kind) {
      std::ranges::transform(scores, column.begin(),
                             [&](const PairScores& all) { return all[kind]; });
      found.curves.push_back(find_roc(comm, column, cases.outcomes));
    }
    for (const Count half : {Count{0}, Count{1}}) {
      Examples training{cases.width};
      for (std::size_t at = 0; at < pairs_.size(); ++at) {
        if (half_of(pairs_[at]) != half) training.add(cases.row(at), at < edges);
      }
      const Logistic model(comm, training);
      for (std::size_t at = 0; at < pairs_.size(); ++at) {
        if (half_of(pairs_[at]) == half) column[at] = model.probability(cases.row(at));
      }
    }
    found.curves.push_back(find_roc(comm, column, cases.outcomes));
    Logistic model(comm, cases);
    for (std::size_t at = 0; at < cases.width; ++at)
      found.coefficients.push_back(model.coefficient(at));
    return model;
  }

 private:
  [[nodiscard]] bool is_held_out(Node one, Node other) const {
    return for_pair(options_->seed, indices_[one], indices_[other]).unit() < share_;
  }

  [[nodiscard]] Count half_of(NodePair pair) const {
    return for_pair(options_->seed, indices_[pair.node], pair.other).after(1).below(2);
  }

  std::size_t list_held_out() {
    PerThread<std::vector<NodePair>> found;
    for_each_node(*graph_, [&](Node node) {
      for (const Node other : graph_->adjacency(Side::out).neighbours(node)) {
        if (is_held_out(node, other) && indices_[node] < indices_[other])
          found.mine().push_back({node, indices_[other]});
      }
    });
    return (pairs_ = found.joined()).size();
  }

  /// About `wanted` of them, uniformly and with replacement.
  void draw_non_edges(Count wanted) {
    const auto nodes = static_cast<double>(graph_->node_count());
    const double free = 1 - (static_cast<double>(graph_->arc_count()) + nodes) / nodes / nodes;
    const auto draws = static_cast<Count>(static_cast<double>(wanted) / std::max(free, 0.01)) + 1;
    for (Count draw = 0; draw < draws; ++draw) {
      Random random(mix(options_->seed), draw);
      const std::optional<Node> node = graph_->find(random.below(graph_->node_count()));
      const auto other = static_cast<std::uint32_t>(random.below(graph_->node_count()));
      if (node && indices_[*node] != other &&
          !std::ranges::binary_search(graph_->adjacency(Side::out).neighbours(*node), other, {},
                                      [&](Node next) { return indices_[next]; }))
        pairs_.push_back({*node, other});
    }
  }

  [[nodiscard]] std::vector<PairScores> score_without_held_out() const {
    const Graph rest =
        edge_subgraph(*graph_, [&](Node one, Node other) { return !is_held_out(one, other); });
    std::vector<NodePair> pairs = pairs_;
    for (NodePair& pair : pairs) pair.node = rest.node_at(graph_->position(pair.node));
    return PairScorer(rest).score(pairs);
  }

  const Graph* graph_;
  const LinkOptions* options_;
  Buffer<std::uint32_t> indices_;
  double share_;
  std::vector<NodePair> pairs_;  ///< the held-out edges first
};

void find_candidates(const Graph& graph, const LinkOptions& options, const Logistic& model,
                     LinkPredictions& found) {
  const double most_paths = std::max(1e9, 16 * static_cast<double>(graph.arc_count()));
  double paths = 0;
  for (const auto& [degree, nodes] :
       histogram(graph, [&](Node node) { return graph.degree(node); })) {
    const double more = std::pow(static_cast<double>(degree), 2) * static_cast<double>(nodes);
    if (paths + more > most_paths && paths > 0) {
      found.hub_degree = degree - 1;
      break;
    }
    paths += more;
  }
  PairScorer scorer(graph);
  Shortlists<4>& lists = found.candidates.emplace(graph, options.candidates);
  lists.fill("candidates", 2 + static_cast<Count>(paths / 2e8), [&](std::span<const Node> nodes) {
    const std::vector<NodePair> pairs =
        scorer.propose(nodes, options.candidates, found.hub_degree.value_or(max_nodes));
    const std::vector<PairScores> scores = scorer.score(pairs);
    const Examples rows = describe_pairs(graph, options, pairs, scores);
    Shortlists<4>::Picks picks;
    for (std::size_t at = 0, place = 0; at < pairs.size(); ++at, ++place) {
      if (at > 0 && pairs[at].node != pairs[at - 1].node) place = 0;
      const auto [common, jaccard, adamic_adar] = scores[at];
      picks.push_back(lists.entry(graph.index(pairs[at].node), place, pairs[at].other,
                                  {common, jaccard, adamic_adar, model.probability(rows.row(at))}));
    }
    return picks;
  });
}

}  // namespace

LinkPredictions predict_links(const Graph& graph, const LinkOptions& options) {
  if (graph.directed() || graph.facts().self_loops > 0)
    throw std::logic_error("link prediction needs an undirected graph without loops");
  LinkPredictions found;
  const Logistic model = Trial(graph, options).run(found);
  if (options.candidates > 0) find_candidates(graph, options, model, found);
  return found;
}

}  // namespace sixhop
