#include "sixhop/algorithms/structure/degrees.hpp"

#include <cmath>

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/sweep.hpp"

namespace sixhop {
namespace {

using Wide = __uint128_t;

/// For each node, the sum of `value(other)` over its list of `side`.
template <class Value>
NodeArray<Count> sum_over_lists(const Graph& graph, Value value, Side side = Side::out) {
  NodeArray<Count> sums(graph);
  Sweep<Sum<std::uint32_t, Count>>(graph, opposite(side))
      .step([&](Node node) { return static_cast<std::uint32_t>(value(node)); },
            [&](Node node, Count sum) { sums[node] = sum; });
  return sums;
}

/// Sums over the arcs of the degrees at their two ends.
struct EndMoments {
  std::array<Wide, 2> sums{};
  std::array<Wide, 2> squares{};
  Wide products = 0;

  EndMoments& operator+=(const EndMoments& other) {
    for (std::size_t end = 0; end < 2; ++end) {
      sums.at(end) += other.sums.at(end);
      squares.at(end) += other.squares.at(end);
    }
    products += other.products;
    return *this;
  }

  [[nodiscard]] std::optional<double> correlation(Count arcs) const {
    if (arcs == 0) return std::nullopt;
    // Whole parts of the means come off exactly, so that little is left to cancel.
    const auto covariance = [&](Wide product, Wide left, Wide right) {
      const auto whole =
          static_cast<__int128_t>(product - left / arcs * right - right / arcs * (left % arcs));
      return static_cast<double>(whole) -
             static_cast<double>(left % arcs * (right % arcs)) / static_cast<double>(arcs);
    };
    const double spread =
        covariance(squares[0], sums[0], sums[0]) * covariance(squares[1], sums[1], sums[1]);
    if (spread <= 0) return std::nullopt;
    return std::clamp(covariance(products, sums[0], sums[1]) / std::sqrt(spread), -1.0, 1.0);
  }
};

}  // namespace

NodeArray<Count> total_degrees(const Graph& graph) {
  NodeArray<Count> degrees(graph);
  for_each_node(graph, [&](Node node) { degrees[node] = graph.degree(node); });
  return degrees;
}

NodeArray<double> total_strengths(const Graph& graph) {
  NodeArray<double> strengths(graph);
  for_each_node(graph, [&](Node node) {
    for (const Side side : {Side::out, Side::in}) {
      const Adjacency& lists = graph.adjacency(side);
      const double* const weights = graph.weights(side).data();
      const bool only_loop = side == Side::in && !graph.directed();
      if (only_loop && graph.facts().self_loops == 0) break;
      for (Count arc = lists.offsets[node]; arc < lists.offsets[node + 1]; ++arc)
        strengths[node] += !only_loop || lists.targets[arc] == node ? weights[arc] : 0;
    }
  });
  return strengths;
}

NodeArray<double> mean_degree_in_list(const Graph& graph, Side side,
                                      const NodeArray<Count>& degrees) {
  const NodeArray<Count> sums =
      sum_over_lists(graph, [&](Node node) { return degrees[node]; }, side);
  NodeArray<double> means(graph);
  for_each_node(graph, [&](Node node) {
    means[node] = static_cast<double>(sums[node]) /
                  static_cast<double>(std::max<Count>(graph.adjacency(side).degree(node), 1));
  });
  return means;
}

NodeArray<double> reciprocities(const Graph& graph) {
  NodeArray<double> shares(graph);
  PerThread<Bitmap> marks;
  marks.each([&](Bitmap& bits) { bits = Bitmap(graph.directed() ? graph.visible() : 0); });
  for_each_node(graph, [&](Node node) {
    const Count others = graph.neighbour_count(node);
    shares[node] = others > 0 ? 1 : 0;
    if (others == 0 || !graph.directed()) return;
    Bitmap& is_target = marks.mine();
    const std::span<const Node> targets = graph.adjacency(Side::out).neighbours(node);
    for (const Node target : targets) is_target.set(target);
    const auto mutual = std::ranges::count_if(
        graph.adjacency(Side::in).neighbours(node),
        [&](Node source) { return source != node && is_target.test(source); });
    for (const Node target : targets) is_target.reset(target);
    shares[node] = static_cast<double>(mutual) / static_cast<double>(others);
  });
  return shares;
}

DegreeMixing degree_mixing(const Graph& graph, const NodeArray<Count>& degrees) {
  graph.require_memory("the degrees of neighbours", graph.directed() ? 28 : 20, 4);
  const bool directed = graph.directed();
  const auto arcs_at = [&](Side side, Node node) { return graph.adjacency(side).degree(node); };
  const auto degree_on = [&](Side side, Node node) {
    return directed ? arcs_at(side, node) : degrees[node];
  };
  DegreeMixing found;

  NodeArray<Count> sums = sum_over_lists(graph, [&](Node node) { return degrees[node]; });
  found.s_metric =
      sum_over_nodes(graph,
                     [&](Node node) {
                       // Without direction each edge is met from both ends, except a loop.
                       const bool has_loop = !directed && degrees[node] > graph.out_degree(node);
                       return Wide{degrees[node]} * (sums[node] + (has_loop ? degrees[node] : 0));
                     }) /
      (directed ? 1 : 2);
  found.s_bound =
      static_cast<double>(sum_over_nodes(
          graph, [&](Node node) { return Wide{degrees[node]} * degrees[node] * degrees[node]; })) /
      2;

  if (directed) sums = sum_over_lists(graph, [&](Node node) { return arcs_at(Side::in, node); });
  found.assortativity =
      sum_over_nodes(graph, [&](Node node) {
        const Wide out = degree_on(Side::out, node);
        const Wide in = degree_on(Side::in, node);
        const std::array ends{out * arcs_at(Side::out, node), in * arcs_at(Side::in, node)};
        return EndMoments{ends, {ends[0] * out, ends[1] * in}, out * sums[node]};
      }).correlation(graph.arc_count());

  if (directed) sums = sum_over_lists(graph, [&](Node node) { return arcs_at(Side::out, node); });
  const auto own = [&](Node node) { return degree_on(Side::out, node); };
  found.neighbour_degree = NodeArray<double>(graph);
  for_each_node(graph, [&](Node node) {
    found.neighbour_degree[node] =
        static_cast<double>(sums[node]) / static_cast<double>(std::max<Count>(own(node), 1));
  });
  for (const auto& [degree, group] : sum_by(graph, own, [&](Node node) { return sums[node]; })) {
    if (degree > 0)
      found.by_degree.push_back(
          {degree, group.nodes,
           static_cast<double>(group.sum) / static_cast<double>(degree * group.nodes)});
  }
  return found;
}

}  // namespace sixhop
