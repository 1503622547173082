// Keeps a job within its memory budget, so that it ends with advice and not by the kernel's hand.
#pragma once

#include <string>
#include <string_view>

#include "sixhop/engine/comm.hpp"

namespace sixhop {

/// From now on a large allocation throws once this process holds more than `bytes`. Zero lifts it.
void set_memory_budget(Count bytes);
/// Throws if this process is over its budget.
void check_memory_budget();
/// What this rank can still take.
[[nodiscard]] Count spare_memory();

/// What a stage is about to take, over all ranks.
struct MemoryNeed {
  double bytes = 0;
  double bytes_per_ghost = 0;
  double nodes = 0;  ///< with `arcs`, bounds the ghosts that more ranks would have
  double arcs = 0;
  /// Whether `bytes` comes on top of what the ranks hold, or takes its place.
  bool on_top = true;
};

/// Collective: throws, saying how many ranks would do, if `need` does not fit the budget.
void require_memory(const Comm& comm, std::string_view purpose, const MemoryNeed& need);

[[nodiscard]] std::string format_bytes(double bytes);

}  // namespace sixhop
