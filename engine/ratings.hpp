#pragma once

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// Edges from users to items that, unlike those of a `Graph`, have times and may repeat.
struct Ratings {
  struct Event {
    std::uint32_t user;  ///< a global index of `users`
    std::uint32_t item;  ///< of `items`
    double value;
    double time;
  };

  Graph users;  ///< with an arc from each to those who may influence them
  Graph items;
  /// Those of the users that this rank owns, in order of user, item, time and value.
  std::vector<Event> events;
  std::vector<std::size_t> starts;  ///< of the events of each position, and then their end

  [[nodiscard]] std::span<const Event> events_at(std::size_t position) const {
    return {events.data() + starts[position], events.data() + starts[position + 1]};
  }
};

}  // namespace sixhop
