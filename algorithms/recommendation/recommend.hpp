#pragma once

#include "sixhop/algorithms/recommendation/factorisation.hpp"
#include "sixhop/engine/shortlists.hpp"

namespace sixhop {

struct RecommendOptions {
  FactorOptions model;
  double held_out = 0.1;
  Count top = 10;
  std::uint64_t seed = 1;
};

struct Recommendations {
  Count held_out = 0;
  /// On the held-out ratings: of biases alone, of the factors too, and of influence too.
  std::vector<Estimate> rmse;
  /// For each epoch of the last of those.
  std::vector<double> training_rmse;
  std::vector<double> held_out_rmse;
  /// Each half-life and its weight, in the ratings' units.
  std::vector<std::array<double, 2>> influence;
  /// For each user with a rating: the best items that they have not rated, with predicted ratings.
  std::optional<Shortlists<1>> top_items;
};

/// Collective. It learns influence if the users have edges. To find the top items, each rank holds
/// the factors of all items, and scores them all for each of its users.
[[nodiscard]] Recommendations recommend(const Ratings& ratings, const RecommendOptions& options);

}  // namespace sixhop
