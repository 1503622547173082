#include "sixhop/algorithms/models/comparison.hpp"

#include <boost/serialization/array.hpp>
#include <boost/serialization/map.hpp>
#include <cmath>

#include "sixhop/algorithms/distances/distances.hpp"
#include "sixhop/algorithms/models/generators.hpp"
#include "sixhop/algorithms/models/rewire.hpp"
#include "sixhop/algorithms/structure/clustering.hpp"
#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {

template <class Archive>
void serialize(Archive& archive, Portrait& portrait, unsigned /*version*/) {
  archive & portrait.figures & portrait.degrees;
}

namespace {

Estimate exactly(double value) { return {value, value, value}; }

/// The graph has no direction and no loops.
Portrait measure(const Graph& graph, std::uint64_t seed) {
  Portrait portrait{.degrees = histogram(graph, [&](Node node) { return graph.out_degree(node); })};
  auto& figures = portrait.figures;
  figures[Portrait::edges] = exactly(static_cast<double>(graph.facts().edges));
  figures[Portrait::max_degree] = exactly(static_cast<double>(portrait.degrees.rbegin()->first));
  if (affords_triangles(graph)) {
    const Clustering found = clustering(graph);
    figures[Portrait::average_clustering] = exactly(found.average);
    figures[Portrait::transitivity] = exactly(found.transitivity.value_or(0));
  } else {
    const SampledClustering found = sample_clustering(graph, 4'000'000, seed);
    figures[Portrait::average_clustering] = found.average;
    figures[Portrait::transitivity] = found.transitivity.value_or(Estimate{});
  }
  const Count sources = graph.node_count() <= 2048         ? graph.node_count()
                        : graph.facts().edges < 10'000'000 ? 512
                                                           : 128;
  figures[Portrait::mean_distance] =
      distances(graph, sources, seed).curve.mean.value_or(Estimate{});
  return portrait;
}

/// A model with parameters that suit a graph.
struct Recipe {
  std::string text;
  /// Empty if the model cannot be fitted.
  std::function<Graph(std::uint64_t)> make;
};

Recipe fit_model(NullModel model, const Graph& graph, const Portrait& observed) {
  Runtime& runtime = graph.runtime();
  const Count nodes = graph.node_count();
  const Count edges = graph.facts().edges;
  const double per_node = static_cast<double>(edges) / static_cast<double>(nodes);
  const auto half = static_cast<Count>(std::lround(per_node));
  const auto built = [&runtime](auto records) {
    return [&runtime, records](std::uint64_t seed) {
      return build_graph(runtime, records(runtime, Generation{seed}), {Direction::undirected, {}});
    };
  };
  if (model == NullModel::same_degrees)
    return {"the graph, rewired", [&graph](std::uint64_t seed) { return rewire(graph, seed); }};
  if (model == NullModel::random) {
    return {fmt::format("gen:gnm,n={},edges={}", nodes, edges),
            built([=](const Runtime& ranks, const Generation& how) {
              return gnm(ranks, nodes, edges, how);
            })};
  }
  if (model == NullModel::preferential_attachment) {
    if (per_node < 0.75) return {"it needs about one edge for each node, or more"};
    return {fmt::format("gen:ba,n={},m={}", nodes, half),
            built([=](const Runtime& ranks, const Generation& how) {
              return barabasi_albert(ranks, nodes, half, how);
            })};
  }
  if (half < 2) return {"with a mean degree under 3, its ring has no triangles"};
  if (2 * half >= nodes) return {"its ring would be complete"};
  // The ring's clustering falls with the cube of the share of its edges that stay (Barrat and Weigt
  // 2000).
  const double ring = 0.75 * static_cast<double>(2 * half - 2) / static_cast<double>(2 * half - 1);
  const double fitted = 1 - std::cbrt(observed.figures[Portrait::average_clustering].value / ring);
  const double chance = std::max(0.01, std::round(1000 * fitted) / 1000);
  return {fmt::format("gen:ws,n={},k={},p={}", nodes, 2 * half, chance),
          built([=](const Runtime& ranks, const Generation& how) {
            return watts_strogatz(ranks, nodes, 2 * half, chance, how);
          })};
}

void average(std::span<const Portrait> replicates, ModelFit& fit) {
  fit.replicates = replicates.size();
  fit.mean.degrees = replicates[0].degrees;
  const auto count = static_cast<double>(replicates.size());
  for (std::size_t figure = 0; figure < Portrait::size; ++figure) {
    double sum = 0;
    for (const Portrait& one : replicates) sum += one.figures.at(figure).value;
    double squares = 0;
    for (const Portrait& one : replicates)
      squares += std::pow(one.figures.at(figure).value - sum / count, 2);
    fit.mean.figures.at(figure) =
        Estimate::around(sum / count, Intervals(replicates.size()).margin(squares) / count);
    fit.spread.at(figure) = std::sqrt(squares / std::max(1.0, count - 1));
  }
}

std::array<double, 3> find_thresholds(const Graph& graph) {
  const auto linked = static_cast<double>(graph.node_count() - graph.facts().isolated);
  const double mean = 2 * static_cast<double>(graph.facts().edges) / linked;
  // The greatest of so many exponential degrees stays under the first in 19 graphs out of 20. A
  // random graph's clustering is its density, and its distances are about log n / log mean.
  return {mean * std::log(20 * linked), std::max(0.01, 3 * mean / (linked - 1)),
          3 * std::log(linked) / std::log(std::max(mean, 2.0))};
}

std::array<bool, 3> traits_of(const Portrait& portrait, const std::array<double, 3>& thresholds) {
  return {portrait.figures[Portrait::max_degree].value > thresholds[heavy_tails],
          portrait.figures[Portrait::average_clustering].value >= thresholds[high_clustering],
          portrait.figures[Portrait::mean_distance].value <= thresholds[short_paths]};
}

Comparison compare_simple(const Graph& graph, const std::vector<NullModel>& models,
                          Count replicates, std::uint64_t seed) {
  // The graph's own, and then each model's replicates; those of a model that does not fit are
  // empty.
  std::vector<Portrait> portraits;
  const Count total = 1 + models.size() * replicates;
  Supersteps steps(graph, "models");
  steps.keep("profiles", portraits);
  steps.run([&] {
    if (portraits.empty()) {
      portraits.push_back(measure(graph, seed));
    } else {
      const NullModel model = models[(portraits.size() - 1) / replicates];
      const Recipe recipe = fit_model(model, graph, portraits[0]);
      const std::uint64_t own_seed =
          Random(seed, 4 * ((portraits.size() - 1) % replicates) + static_cast<Count>(model))
              .bits();
      portraits.push_back(recipe.make ? measure(recipe.make(own_seed), own_seed) : Portrait{});
    }
    steps.set_progress(static_cast<double>(portraits.size()) / static_cast<double>(total));
    return portraits.size() < total;
  });

  Comparison result{.observed = portraits[0], .thresholds = find_thresholds(graph)};
  result.traits = traits_of(result.observed, result.thresholds);
  // To have some clustering is not to have the graph's.
  std::array<double, 3> bars = result.thresholds;
  bars[high_clustering] = std::max(bars[high_clustering],
                                   result.observed.figures[Portrait::average_clustering].value / 2);
  for (std::size_t at = 0; at < models.size(); ++at) {
    const Recipe recipe = fit_model(models[at], graph, portraits[0]);
    ModelFit& fit = result.fits.emplace_back(ModelFit{models[at], recipe.text});
    if (!recipe.make) continue;
    average(std::span(portraits).subspan(1 + at * replicates, replicates), fit);
    for (const Trait trait : {heavy_tails, high_clustering, short_paths}) {
      if (result.traits.at(trait)) fit.reproduces.at(trait) = traits_of(fit.mean, bars).at(trait);
    }
  }
  return result;
}

}  // namespace

Comparison compare_with_models(const Graph& graph, const std::vector<NullModel>& models,
                               Count replicates, std::uint64_t seed) {
  const Underlying undirected(graph);
  if (graph.facts().self_loops == 0)
    return compare_simple(undirected.graph(), models, replicates, seed);
  return compare_simple(edge_subgraph(undirected.graph(), std::not_equal_to()), models, replicates,
                        seed);
}

}  // namespace sixhop
