// Biased, regularised matrix factorisation (BRISMF; Takács et al. 2009) by stochastic gradient
// descent: rating = mean + user's bias + item's bias + p · q + w · exposure.
//
// Users and items are each dealt into the same number of blocks, which only the data decide. In a
// stratum, every block of users meets a different block of items (Gemulla et al. 2011), so no two
// threads or ranks ever update the same factors, and any number of them gives the same model.
// Blocks of items travel round a ring of the ranks. Each block of users has its own copy of w
// through an epoch, and then the copies are averaged. A superstep is an epoch.
#pragma once

#include "sixhop/algorithms/recommendation/influence.hpp"
#include "sixhop/algorithms/statistics/estimate.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/spread_list.hpp"

namespace sixhop {

struct FactorOptions {
  Count factors = 16;
  Count epochs = 40;
  /// These two are for ratings that are scaled to a standard deviation of 1.
  double rate = 0.04;
  double regularisation = 0.05;
  bool uses_exposure = true;
};

/// In units of the ratings' standard deviation.
struct Factors {
  std::size_t width = 0;  ///< of a row: a bias, and then the factors
  SpreadList<float> users;
  SpreadList<float> items;
  std::vector<float> influence = std::vector<float>(half_life_count);
  /// For each epoch, in the ratings' own units.
  std::vector<double> training_rmse;
  std::vector<double> held_out_rmse;
  Estimate rmse;  ///< on the held-out ratings, at the end
};

/// The ratings, dealt into blocks. All calls that make or train are collective.
class Strata {
 public:
  /// `exposures` has one for each of this rank's events, or is empty on all ranks.
  Strata(const Ratings& ratings, std::span<const Exposure> exposures, double held_out,
         std::uint64_t seed);

  [[nodiscard]] Factors train(const FactorOptions& options) const;

  [[nodiscard]] Count held_out() const { return counts_[1]; }
  [[nodiscard]] Count user_row(Index user) const { return user_order_(user); }
  [[nodiscard]] Count item_row(Index item) const { return item_order_(item); }
  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double deviation() const { return deviation_; }
  /// In the ratings' own units, and within their range.
  [[nodiscard]] double rating(double standard) const {
    return std::clamp(mean_ + deviation_ * standard, least_, most_);
  }

 private:
  struct Case {
    std::uint32_t user;  ///< a row within its block
    std::uint32_t item;
    float value;
    std::uint32_t exposure;  ///< 0 is none
  };
  struct Errors;

  void find_scale(const Ratings& ratings,
                  absl::FunctionRef<bool(const Ratings::Event&)> is_held_out);
  [[nodiscard]] SpreadList<float> start_factors(Count rows, std::size_t width, Count stream) const;
  /// Calls `visit(block here, its cases, users' rows, items' rows)` for every pair of blocks.
  template <class Visit>
  void for_each_stratum(Factors& model, bool held_out, Visit visit) const;
  [[nodiscard]] std::vector<Errors> run_epoch(Factors& model, const FactorOptions& options) const;

  const Graph* graph_;
  std::uint64_t seed_;
  Count blocks_;
  Range mine_;       ///< the blocks of users on this rank
  Count user_rows_;  ///< in a block
  Count item_rows_;
  Permutation user_order_;
  Permutation item_order_;
  std::array<Count, 2> counts_{};  ///< to train on, and held out
  double mean_ = 0;
  double deviation_ = 1;
  double least_ = 0;
  double most_ = 0;
  std::vector<Case> cases_;
  std::vector<std::size_t> starts_;  ///< by block of users, block of items, and whether held out
  std::vector<Exposure> exposures_{1};
};

}  // namespace sixhop
