#include "sixhop/algorithms/sampling/designs.hpp"

#include "sixhop/algorithms/distances/bfs.hpp"
#include "sixhop/algorithms/walks/kinds.hpp"
#include "sixhop/algorithms/walks/walk.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/reduce.hpp"

namespace sixhop {
namespace {

void add_sighting(Sample& sample, Index index, std::size_t group) {
  sample.push_back({static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(group), 0, 0});
}

/// The last wave of each is cut short at random.
Sample roll_snowballs(const Graph& graph, const std::vector<Index>& seeds, Count size,
                      std::uint64_t seed) {
  Sample sample;
  for (std::size_t group = 0; group < seeds.size(); ++group) {
    const Count wanted = even_part(size, group, seeds.size()).size();
    const NodeArray<Hops> hops = bfs(graph, seeds[group], Side::out, {.nodes = wanted}).distance;
    const auto nearness = [&](Node node) {
      return -(hops[node] + Random(mix(seed) + group, graph.index(node)).unit() / 2);
    };
    for (const ScoredNode& near : top_nodes(graph, wanted, nearness))
      add_sighting(sample, near.index, group);
  }
  return sample;
}

class PathGatherer : public PathSink {
 public:
  PathGatherer(const Comm& comm, Count skipped) : comm_(&comm), skipped_(skipped) {}

  void keep(Supersteps& steps) override { steps.keep("visited", visited); }
  void take(std::span<const std::uint32_t> paths, Count width) override {
    std::vector<std::uint32_t> mine;
    for (std::size_t at = 0; at < paths.size(); ++at) {
      // Only a node without edges ends a walk, and there it stays.
      if (at % width >= skipped_)
        mine.push_back(paths[paths[at] != no_node ? at : at - at % width]);
    }
    for (const std::uint32_t index : comm_->concatenate(mine)) visited.push_back(index);
  }

  std::vector<std::uint32_t> visited;

 private:
  const Comm* comm_;
  Count skipped_;
};

Sample take_walks(const Graph& graph, const std::vector<Index>& seeds, Design design,
                  const SampleOptions& options, std::uint64_t seed) {
  Bitmap is_seed(graph.owned());
  for (const Index index : seeds) {
    if (const std::optional<Node> node = graph.find(index)) is_seed.set(*node);
  }
  const NodeSubset starts(graph, [&](Node node) { return is_seed.test(node); });
  const Count walkers = std::min(options.crawlers, options.size);
  const Count each = divide_up(options.size, walkers);
  PathGatherer paths(graph.comm(), options.burn_in);
  const WalkOptions how{.walkers = walkers,
                        .length = options.burn_in + each - 1,
                        .seed = seed,
                        .counts_visits = false,
                        .paths = &paths};
  if (design == Design::metropolis) {
    walk(graph, starts, MetropolisWalk(graph, [](Node) { return 1.0; }), how);
  } else {
    walk(graph, starts, UniformWalk(), how);
  }
  Sample sample;
  for (std::size_t group = 0; group < walkers; ++group) {
    for (std::size_t at = 0; at < even_part(options.size, group, walkers).size(); ++at) {
      add_sighting(sample, paths.visited[group * each + at], group);
    }
  }
  return sample;
}

void observe_degrees(const Graph& graph, Design design, Sample& sample) {
  const Bitmap shown = design == Design::induced ? sampled_nodes(graph, sample) : Bitmap();
  std::vector<Count> found(sample.size());
  parallel_for(sample.size(), [&](std::size_t at) {
    const std::optional<Node> node = graph.find(sample[at].index);
    if (!node) return;
    const std::span neighbours = graph.adjacency(Side::out).neighbours(*node);
    const auto ways = static_cast<Node>(
        design == Design::induced
            ? std::ranges::count_if(neighbours, [&](Node other) { return shown.test(other); })
            : std::ssize(neighbours));
    const Node loop = graph.has_loop(*node) ? 1 : 0;
    found[at] = pack(ways - loop, loop);
  });
  graph.comm().sum_each(found);
  for (std::size_t at = 0; at < sample.size(); ++at) {
    sample[at].links = high_half(found[at]);
    sample[at].loop = low_half(found[at]);
  }
}

}  // namespace

Bitmap sampled_nodes(const Graph& graph, const Sample& sample) {
  Bitmap sampled(graph.visible());
  for (const Sighting& sighting : sample) {
    if (const std::optional<Node> node = graph.find(sighting.index)) sampled.set(*node);
  }
  show_to_ghosts(graph, Side::out, sampled);
  return sampled;
}

Sample draw_sample(const Graph& graph, const NodeSubset& frame, Design design,
                   const SampleOptions& options, std::uint64_t seed) {
  const std::vector<Index> nodes =
      frame.draw(crawls(design) ? std::min(options.crawlers, options.size) : options.size, seed);
  Sample sample;
  if (design == Design::snowball) {
    sample =
        roll_snowballs(graph, nodes, std::min(options.size, frame.size() * nodes.size()), seed);
  } else if (crawls(design)) {
    sample = take_walks(graph, nodes, design, options, seed);
  } else {
    for (const Index index : nodes) add_sighting(sample, index, sample.size());
  }
  observe_degrees(graph, design, sample);
  return sample;
}

}  // namespace sixhop
