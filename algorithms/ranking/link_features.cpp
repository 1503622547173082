#include "sixhop/algorithms/ranking/link_features.hpp"

#include <cmath>

#include "sixhop/algorithms/distances/hyperanf.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

void count_supporters(const Graph& graph, std::uint64_t seed, LinkFeatures& found) {
  static_assert(feature_hops <= surroundings::most_hops);
  const NodeArray<Surroundings> near =
      hyperanf(graph, {.runs = found.runs, .seed = seed, .most_hops = feature_hops}).nodes;
  const auto others = static_cast<float>(graph.node_count() - 1);
  for_each_node(graph, [&](Node node) {
    std::array<float, feature_hops>& within = found.supporters[node];
    within[0] =
        static_cast<float>(graph.adjacency(Side::in).degree(node) - Count{graph.has_loop(node)});
    for (std::size_t at = 1; at < feature_hops; ++at)
      within[at] = std::clamp(std::round(near[node][at]), within[at - 1], others);
  });
}

}  // namespace

LinkFeatures link_features(const Graph& graph, const LinkFeatureOptions& options) {
  LinkFeatures found;
  found.supporters = decltype(found.supporters)(graph);
  found.runs = options.runs.value_or(
      std::clamp<Count>((Count{1} << 23) / (graph.arc_count() + 8 * graph.node_count()), 1, 8));
  bool has_supporters = false;
  Supersteps steps(graph, "link features");
  steps.keep("supporters", found.supporters);
  steps.keep("has_supporters", has_supporters);
  steps.run([&] {
    if (!has_supporters) {
      count_supporters(graph, options.seed, found);
      return has_supporters = true;
    }
    if (options.ranks.teleport == nullptr) {
      found.plain = pagerank(graph, options.ranks);
      return false;
    }
    auto [plain, trust] = plain_and_personal_pagerank(graph, options.ranks);
    found.plain = std::move(plain);
    found.trust = std::move(trust.rank);
    return false;
  });
  found.truncated = truncated_pageranks(graph, found.plain.rank, feature_hops);
  return found;
}

}  // namespace sixhop
