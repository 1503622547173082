#include "sixhop/algorithms/walks/weighted_arcs.hpp"

#include <numeric>

#include "sixhop/engine/alias.hpp"

namespace sixhop {

WeightedArcs::WeightedArcs(const Graph& graph) : blocked_(graph.owned()) {
  graph.require_memory("the alias tables",
                       sizeof(Cell) * static_cast<double>(graph.arc_count()) /
                           static_cast<double>(graph.node_count()),
                       0);
  const Adjacency& lists = graph.adjacency(Side::out);
  const double* const weights = graph.weights(Side::out).data();
  cells_ = Buffer<Cell>(lists.arc_count());
  const Adjacency::Runs runs(lists, graph.linked());
  parallel_tasks(runs.size(), [&](std::size_t run) {
    AliasBuilder builder;
    std::vector<double> mass;
    const Range nodes = runs[run];
    for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
      const Range arcs = lists.arcs(node);
      const Node* const ends = lists.targets.data() + arcs.begin;
      Cell* const cells = cells_.data() + arcs.begin;
      mass.assign(weights + arcs.begin, weights + arcs.end);
      const auto heaviest = std::ranges::max_element(mass);
      if (mass.empty() || *heaviest == 0) {
        blocked_.set(node);
        continue;
      }
      // Scaling by the heaviest first keeps the total finite.
      for (const double most = *heaviest; double& one : mass) one /= most;
      const double scale =
          static_cast<double>(mass.size()) / std::accumulate(mass.begin(), mass.end(), 0.0);
      for (std::size_t at = 0; at < mass.size(); ++at) {
        mass[at] *= scale;
        cells[at] = {0, {ends[at], ends[at]}};
      }
      builder.build(mass, [&](std::size_t at, double kept, std::size_t donor) {
        cells[at] = {static_cast<std::uint32_t>(kept * 0x1p32), {ends[at], ends[donor]}};
      });
    }
  });
}

}  // namespace sixhop
