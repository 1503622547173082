#include "sixhop/algorithms/distances/distances.hpp"

#include "sixhop/algorithms/distances/searches.hpp"
#include "sixhop/engine/node_subset.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {

Distances distances(const Graph& graph, Count sources, std::uint64_t seed) {
  const NodeSubset population(graph, [&](Node node) { return graph.out_degree(node) > 0; });
  sources = std::min(sources, population.size());
  Distances result{.exact = sources == population.size()};
  result.eccentricities = {result.exact ? graph.node_count() - sources : 0};
  if (sources == 0) return result;
  const Permutation shuffle(population.size(), seed);
  const std::unique_ptr<Searches> searches = choose_searches(graph, sources);
  HopSample sample;

  Supersteps steps(graph, "distances");
  steps.keep("sample", sample);
  steps.keep("eccentricities", result.eccentricities);
  steps.run([&] {
    std::vector<Index> batch(std::min(searches->batch_size(), sources - sample.draws()));
    // Nodes with nearby ids are often near each other, and then their searches share more.
    for (std::size_t at = 0; at < batch.size(); ++at) {
      batch[at] = result.exact ? sample.draws() + at : shuffle(sample.draws() + at);
    }
    population.look_up(batch);
    for (const Profile& profile : searches->run(batch)) {
      sample.add(std::vector<double>(profile.begin() + 1, profile.end()));
      result.eccentricities.resize(std::max(result.eccentricities.size(), profile.size()));
      ++result.eccentricities[profile.size() - 1];
    }
    steps.set_progress(static_cast<double>(sample.draws()) / static_cast<double>(sources));
    return sample.draws() < sources;
  });
  result.curve = sample.of_sources(population.size(), graph.node_count() - 1);
  // In an undirected graph, one source that reaches all nodes shows that every source does.
  const auto all_pairs =
      static_cast<double>(graph.node_count()) * static_cast<double>(graph.node_count() - 1);
  if (!graph.directed() && sample.farthest_reach() + 1 == static_cast<double>(graph.node_count())) {
    result.curve.reachable_pairs = {all_pairs, all_pairs, all_pairs};
  }
  return result;
}

}  // namespace sixhop
