// How much a user's friends have used an item of late (Pálovics and Benczúr 2013).
#pragma once

#include "sixhop/engine/lanes.hpp"
#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/ratings.hpp"
#include "sixhop/engine/spread_rows.hpp"
#include "sixhop/engine/sums_by_key.hpp"

namespace sixhop {

inline constexpr std::size_t half_life_count = 8;
/// For each half-life, ln(1 + the sum over the friends' earlier events of 2^(-age / half-life)).
using Exposure = Lanes<float, half_life_count>;

class Influence {
 public:
  /// Collective.
  explicit Influence(const Ratings& ratings);

  /// The first is the span of all events, and each is a quarter of the one before.
  [[nodiscard]] double half_life(std::size_t at) const {
    return span_ / static_cast<double>(1U << 2 * at);
  }

  /// Collective: the exposure of each of this rank's events.
  [[nodiscard]] std::vector<Exposure> at_events();

  /// Collective: calls `visit(place in users)` on all threads, with their friends' events at hand.
  void with_friends(std::span<const Node> users, absl::FunctionRef<void(std::size_t)> visit);
  /// Within that: calls `take(item, exposure)` for what the friends have used, just after the last
  /// event of all.
  void at_present(Node user, absl::FunctionRef<void(std::uint32_t, const Exposure&)> take);

 private:
  struct Use {
    std::uint32_t item;
    double time;
  };

  [[nodiscard]] Exposure decayed(double age) const;

  const Ratings* ratings_;
  const Graph* users_;
  SpreadRows<Use> uses_;
  Buffer<std::uint32_t> indices_;
  NodeArray<std::uint32_t> counts_;  ///< of events, with ghosts
  double span_ = 0;
  double present_ = 0;
  PerThread<SumsByKey<Exposure>> sums_;
};

}  // namespace sixhop
