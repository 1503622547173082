#pragma once

#include "sixhop/io/formats/edge_layout.hpp"
#include "sixhop/io/formats/intake.hpp"
#include "sixhop/io/logs/event_clock.hpp"
#include "sixhop/io/logs/node_totals.hpp"

namespace sixhop {

/// What becomes of the rows of all tables.
struct RowRules {
  EventClock clock;
  std::shared_ptr<NodeTotals> totals;  ///< if any are wanted
  /// What comes before the ids in each of the two columns.
  std::array<std::string_view, 2> prefixes;
  /// Only looks for the latest time, and adds nothing.
  bool is_survey = false;
};

struct RowTally {
  Count left_out = 0;  ///< for their times
  double earliest = infinity;
  double latest = -infinity;

  RowTally& operator+=(const RowTally& other) {
    left_out += other.left_out;
    earliest = std::min(earliest, other.earliest);
    latest = std::max(latest, other.latest);
    return *this;
  }
};

/// Adds the rows of a block to the calling thread's writer.
RowTally add_edge_rows(const LineBlock& block, const EdgeLayout& layout, const RowRules& rules,
                       Intake& intake);

}  // namespace sixhop
