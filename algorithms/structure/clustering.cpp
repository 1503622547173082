#include "sixhop/algorithms/structure/clustering.hpp"

#include "sixhop/algorithms/structure/triangles.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/engine/mailbox.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/reduce.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

NodeArray<std::uint32_t> neighbour_counts(const Graph& graph) {
  NodeArray<std::uint32_t> counts(graph);
  for_each_node(graph, [&](Node node) {
    counts[node] = static_cast<std::uint32_t>(graph.neighbour_count(node));
  });
  return counts;
}

Count pairs_among(Count items) { return items * (items - 1) / 2; }

/// For each arc of the undirected graph, whether the given one has it in both directions.
Buffer<bool> mutual_arcs(const Graph& given, const Underlying& undirected) {
  const Graph& graph = undirected.graph();
  const Buffer<std::uint32_t> indices = given.visible_indices();
  Buffer<bool> mutual(graph.adjacency(Side::out).arc_count() + 1);
  for_each_node(graph, [&](Node node) {
    // Its list is the union of the other two, in the same order.
    std::span<const Node> out = given.adjacency(Side::out).neighbours(undirected.given_node(node));
    std::span<const Node> in = given.adjacency(Side::in).neighbours(undirected.given_node(node));
    for (Count arc = graph.adjacency(Side::out).offsets[node]; !out.empty() && !in.empty(); ++arc) {
      const auto order = indices[out[0]] <=> indices[in[0]];
      mutual[arc] = std::is_eq(order);
      if (std::is_lteq(order)) out = out.subspan(1);
      if (std::is_gteq(order)) in = in.subspan(1);
    }
  });
  return mutual;
}

/// Draws wedges, and counts those that an edge closes.
class WedgeSampler {
 public:
  WedgeSampler(const Graph& graph, std::uint64_t seed)
      : graph_(&graph),
        seed_(seed),
        degrees_(neighbour_counts(graph)),
        indices_(graph.visible_indices()),
        wedges_before_(graph.owned() + 1) {
    for (std::size_t at = 0; at < graph.owned(); ++at)
      wedges_before_[at + 1] = wedges_before_[at] + pairs_among(degrees_[graph.node_at(at)]);
    wedges_ = Partition::of_counts(graph.comm(), wedges_before_[graph.owned()]);
  }

  [[nodiscard]] Count wedges() const { return wedges_.total(); }

  /// Collective: how many are closed of the wedges at uniform nodes, and of the uniform wedges.
  std::array<Count, 2> count_closed(Range samples) {
    const Graph& graph = *graph_;
    const Range mine = wedges_.range(graph.comm().rank());
    Mailbox<Question> questions(graph);
    parallel_for(samples.size(), [&](std::size_t at) {
      Random first(seed_, 2 * (samples.begin + at));
      if (const std::optional<Node> node = graph.find(first.below(graph.node_count())))
        ask(questions, *node, first, 0);
      Random second(seed_, 2 * (samples.begin + at) + 1);
      if (const Count wedge = second.below(wedges()); mine.contains(wedge)) {
        const Count* const after = std::ranges::upper_bound(wedges_before_, wedge - mine.begin);
        ask(questions, graph.node_at(static_cast<std::size_t>(after - wedges_before_.data()) - 1),
            second, 1);
      }
    });
    std::array<Count, 2> closed{};
    questions.deliver([&](Node node, const Question& question) {
      const auto index_of = [&](Node other) { return indices_[other]; };
      if (std::ranges::binary_search(graph.adjacency(Side::out).neighbours(node), question.other,
                                     {}, index_of))
        ++closed.at(question.kind);
    });
    graph.comm().sum_each(closed);
    return closed;
  }

 private:
  struct Question {
    std::uint32_t other;
    std::uint32_t kind;
  };

  void ask(Mailbox<Question>& questions, Node centre, Random& random, std::uint32_t kind) const {
    if (degrees_[centre] < 2) return;
    const std::span<const Node> neighbours = graph_->adjacency(Side::out).neighbours(centre);
    Node one = centre;
    Node other = centre;
    while (one == other || one == centre || other == centre) {
      one = neighbours[random.below(neighbours.size())];
      other = neighbours[random.below(neighbours.size())];
    }
    questions.post(indices_[one], {indices_[other], kind});
  }

  const Graph* graph_;
  std::uint64_t seed_;
  NodeArray<std::uint32_t> degrees_;
  Buffer<std::uint32_t> indices_;
  Buffer<Count> wedges_before_;  ///< by position
  Partition wedges_;
};

}  // namespace

Clustering clustering(const Graph& graph, bool count_arcs) {
  const Underlying undirected(graph);
  const Graph& simple = undirected.graph();
  NodeArray<Count> triangles;
  NodeArray<Count> arcs;
  const bool by_arcs = count_arcs && graph.directed();
  if (by_arcs) {
    bool has_arcs = false;
    arcs = NodeArray<Count>(simple);
    Supersteps stages(simple, "clustering");
    stages.keep("has_arcs", has_arcs);
    stages.keep("arcs", arcs);
    stages.run([&] {
      (has_arcs ? triangles : arcs) = has_arcs
                                          ? count_triangles(simple)
                                          : count_triangles(simple, mutual_arcs(graph, undirected));
      return !std::exchange(has_arcs, true);
    });
  } else {
    triangles = count_triangles(simple);
  }

  const auto degrees = [&](Node node) { return simple.neighbour_count(node); };
  const NodeArray<Count>& links = by_arcs ? arcs : triangles;
  const auto share_of = [&](double count, Count degree) {
    return degree < 2 ? 0 : count / static_cast<double>(pairs_among(degree)) / (by_arcs ? 2 : 1);
  };
  Clustering found;
  double wedges = 0;
  for (const auto& [degree, group] :
       sum_by(simple, degrees, [&](Node node) { return links[node]; })) {
    const double total = share_of(static_cast<double>(group.sum), degree);
    found.average += total;
    found.by_degree.push_back({degree, group.nodes, total / static_cast<double>(group.nodes)});
    wedges += static_cast<double>(group.nodes) * static_cast<double>(pairs_among(degree));
  }
  found.average /= static_cast<double>(graph.node_count());
  found.triangles = sum_over_nodes(simple, [&](Node node) { return triangles[node]; }) / 3;
  if (wedges > 0) found.transitivity = 3 * static_cast<double>(found.triangles) / wedges;
  NodeArray<double> local(simple);
  for_each_node(simple, [&](Node node) {
    local[node] = share_of(static_cast<double>(links[node]), degrees(node));
  });
  found.local = undirected.to_given(std::move(local));
  found.at_node = undirected.to_given(std::move(triangles));
  return found;
}

SampledClustering sample_clustering(const Graph& graph, Count samples, std::uint64_t seed) {
  constexpr Count batch = Count{1} << 20;
  const Underlying undirected(graph);
  WedgeSampler sampler(undirected.graph(), seed);
  if (sampler.wedges() == 0) return {};
  Count done = 0;
  Count closed_at_nodes = 0;
  Count closed = 0;
  Supersteps steps(undirected.graph(), "wedges");
  steps.keep("done", done);
  steps.keep("closed_at_nodes", closed_at_nodes);
  steps.keep("closed", closed);
  steps.run([&] {
    const Range some{done, std::min(samples, done + std::min(batch, divide_up(samples, 2)))};
    const std::array<Count, 2> found = sampler.count_closed(some);
    closed_at_nodes += found[0];
    closed += found[1];
    done = some.end;
    steps.set_progress(static_cast<double>(done) / static_cast<double>(samples));
    return done < samples;
  });
  const Estimate share = Estimate::of_share(closed, samples);
  const double most = static_cast<double>(sampler.wedges()) / 3;
  return {Estimate::of_share(closed_at_nodes, samples),
          {share.value * most, share.low * most, share.high * most},
          share};
}

}  // namespace sixhop
