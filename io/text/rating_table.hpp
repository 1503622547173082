#pragma once

#include "sixhop/engine/ratings.hpp"
#include "sixhop/io/load_options.hpp"

namespace sixhop {

struct RatingColumns {
  /// Of users, items and ratings: names, or numbers from 1. By default, those so named, or else the
  /// first three.
  std::vector<std::string> names;
  /// Only its column and its format of times count.
  EventOptions events;
  bool needs_times = false;
};

/// Collective: reads a table with a rating in each row. The nodes of `friends`, if given, are users
/// too, and its edges join them.
[[nodiscard]] Ratings read_ratings(Runtime& runtime, const Path& path, const RatingColumns& columns,
                                   const Graph* friends);

}  // namespace sixhop
