// Sets a graph beside four models of its size. All is measured without direction and loops.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/engine/reduce.hpp"

namespace sixhop {

enum class NullModel : std::uint8_t { random, small_world, preferential_attachment, same_degrees };

enum Trait : std::uint8_t { heavy_tails, high_clustering, short_paths };

/// What is compared.
struct Portrait {
  enum Figure : std::uint8_t { edges, max_degree, average_clustering, transitivity, mean_distance };
  static constexpr std::size_t size = 5;

  std::array<Estimate, size> figures{};
  Histogram degrees;
};

struct ModelFit {
  NullModel model;
  /// Its parameters; or if there are no `replicates`, why it cannot be fitted.
  std::string recipe;
  Count replicates = 0;
  /// Means over the replicates, with their intervals, and the first one's degrees.
  Portrait mean;
  std::array<double, Portrait::size> spread{};
  /// Only for the traits that the graph has.
  std::array<std::optional<bool>, 3> reproduces;
};

struct Comparison {
  Portrait observed;
  std::array<bool, 3> traits{};
  /// What the greatest degree must exceed, the average clustering must reach, and the mean distance
  /// must not exceed, for a graph of this size to have each trait.
  std::array<double, 3> thresholds{};
  std::vector<ModelFit> fits;
};

/// Collective. The graph must have an edge between two nodes. A superstep is one replicate.
[[nodiscard]] Comparison compare_with_models(const Graph& graph,
                                             const std::vector<NullModel>& models, Count replicates,
                                             std::uint64_t seed);

/// Whether exact clustering is cheap enough for a study to use.
[[nodiscard]] inline bool affords_triangles(const Graph& graph) {
  return graph.facts().edges <= 300'000'000;
}

}  // namespace sixhop
