#include "sixhop/algorithms/distances/searches.hpp"

#include "sixhop/algorithms/distances/reach.hpp"
#include "sixhop/engine/memory.hpp"

namespace sixhop {
namespace {

std::size_t widest_batch(const Graph& graph, Count sources) {
  const auto fits = [&, spare = static_cast<double>(spare_memory())](std::size_t width) {
    const double values = static_cast<double>(graph.visible()) + graph.linked();
    return values * (static_cast<double>(width) / 8 + 9) < 0.8 * spare;
  };
  std::size_t width = 512;
  while (width > 64 && (width / 2 >= sources || !fits(width))) width /= 2;
  return graph.comm().min(width);
}

}  // namespace

std::unique_ptr<Searches> choose_searches(const Graph& graph, Count sources) {
  // A node hears from the sources in about as many steps as most nodes' distances spread over.
  const double spread = probe_spread(graph).hops;
  const std::size_t width = widest_batch(graph, sources);
  const double worthwhile =
      std::max(12.0, static_cast<double>(std::min<Count>(width, sources)) / 12);
  return spread < worthwhile ? bit_parallel_searches(graph, width) : separate_searches(graph);
}

}  // namespace sixhop
