#pragma once

#include <array>
#include <vector>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/spread_list.hpp"

namespace sixhop {

/// What walkers leave behind.
class Footprints {
 public:
  struct Totals {
    Count steps = 0;
    Count dead_ends = 0;

    Totals& operator+=(const Totals& other) {
      steps += other.steps;
      dead_ends += other.dead_ends;
      return *this;
    }
  };

  /// One thread's notes. Visits are counted in bulk, so that their cache misses overlap.
  class Notes {
   public:
    void visit(Node node) {
      visited_[count_++] = node;
      if (count_ == visited_.size()) count_visits();
    }
    void end(Node node, Count steps, bool early);

    std::vector<SpreadList<std::uint32_t>::Row> path_entries;

   private:
    friend class Footprints;

    void count_visits();

    Footprints* owner_ = nullptr;
    Totals totals_;
    std::array<Node, 2048> visited_{};
    std::size_t count_ = 0;
    /// The first nodes are the hubs, or all of a small graph. Threads would wait for each other on
    /// their counts.
    std::vector<Count> hub_visits_;
    bool has_hub_visits_ = false;
  };

  Footprints(const Graph& graph, bool counts_visits);
  Footprints(const Footprints&) = delete;
  Footprints& operator=(const Footprints&) = delete;

  [[nodiscard]] Notes& notes() { return notes_.mine(); }
  /// Collective: moves the notes to `visits`, `ends` and `paths`, and returns the new totals.
  Totals collect(SpreadList<std::uint32_t>* paths);

  NodeArray<Count> visits;
  NodeArray<Count> ends;

 private:
  const Comm* comm_;
  PerThread<Notes> notes_;
};

}  // namespace sixhop
