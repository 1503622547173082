#include "sixhop/engine/memory.hpp"

#include <cmath>

#include "sixhop/engine/host.hpp"

namespace sixhop {
namespace {

Count budget_bytes = 0;
Count idle_bytes = 0;

/// Chunks that are partly filled, and messages in flight.
constexpr double working_bytes = 24 << 20;

}  // namespace

void set_memory_budget(Count bytes) {
  budget_bytes = bytes;
  idle_bytes = resident_bytes();
}

void check_memory_budget() {
  if (budget_bytes == 0 || resident_bytes() <= budget_bytes) return;
  throw failure(
      "a rank has outgrown its {} of memory; use at least twice the ranks, each with as "
      "much, or raise --memory",
      format_bytes(static_cast<double>(budget_bytes)));
}

Count spare_memory() {
  if (budget_bytes == 0) return std::numeric_limits<Count>::max();
  return budget_bytes - std::min(budget_bytes, resident_bytes());
}

void require_memory(const Comm& comm, std::string_view purpose, const MemoryNeed& need) {
  if (budget_bytes == 0) return;
  const Count held = std::max(resident_bytes(), idle_bytes) - idle_bytes;
  const double bytes = need.bytes + (need.on_top ? static_cast<double>(comm.sum(held)) : 0);
  const auto budget = static_cast<double>(comm.min(budget_bytes));
  const auto idle = static_cast<double>(comm.max(idle_bytes));
  const auto ranks = static_cast<double>(comm.size());
  if (idle + bytes / ranks <= budget) return;

  const std::string shortfall =
      fmt::format("not enough memory: {} takes about {} on {}, and the budget is {}", purpose,
                  format_bytes(idle + bytes / ranks),
                  comm.size() == 1 ? "one rank" : fmt::format("each of {} ranks", comm.size()),
                  format_bytes(budget));
  const double room = budget - idle - working_bytes;
  if (room <= 0) {
    throw failure("{}; no number of ranks can work with under {} each, so raise --memory",
                  shortfall, format_bytes(idle + 2 * working_bytes));
  }
  constexpr double imbalance = 1.15;
  const auto share = [&](double count) {
    return imbalance *
           (bytes / count + need.bytes_per_ghost * std::min(need.nodes, need.arcs / count));
  };
  double enough = ranks + 1;
  while (share(enough) > room) enough = std::ceil(enough * 1.02);
  throw failure("{}; it needs about {:.0f} ranks with that budget each, or more --memory",
                shortfall, enough);
}

std::string format_bytes(double bytes) {
  for (const char* unit : {"B", "KiB", "MiB", "GiB"}) {
    if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
    bytes /= 1024;
  }
  return fmt::format("{:.1f} TiB", bytes);
}

}  // namespace sixhop
