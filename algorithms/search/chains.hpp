// Milgram's experiment: letters go from random starters towards their targets, and each holder
// knows only its own neighbours (Kleinberg 2000; Adamic et al. 2001).
#pragma once

#include <optional>
#include <vector>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/spread_list.hpp"

namespace sixhop {

/// Where a letter goes if the target is not a neighbour.
enum class Routing : std::uint8_t {
  greedy,  ///< to the neighbour nearest to the target, if that is nearer than the holder
  degree,  ///< to the neighbour with the most ways out that has not had it
  random,
};

enum class Metric : std::uint8_t { euclidean, manhattan, geographic };

struct ChainOptions {
  Routing routing = Routing::degree;
  /// For greedy routing, with entries for ghosts. NaN means unknown. `Metric::geographic` takes
  /// latitude and longitude in degrees.
  std::vector<NodeArray<double>> coordinates;
  Metric metric = Metric::euclidean;
  /// Chain c goes to target c mod their number.
  std::vector<Index> targets;
  Count chains = 1000;
  double dropout = 0;  ///< the chance that a holder does not pass the letter on
  Count most_steps = 1000;
  std::uint64_t seed = 1;
};

namespace chain {
enum Outcome : std::uint8_t { completed, dropped, stuck, too_long };

/// The entries of a `ChainRecord`. `shortest` is `no_node` if there is no path.
enum Field : std::uint8_t { starter, outcome, length, last_holder, shortest };
}  // namespace chain
using ChainRecord = std::array<std::uint32_t, 5>;

/// Collective: a record for each chain. The graph needs two nodes or more.
[[nodiscard]] SpreadList<ChainRecord> send_chains(const Graph& graph, ChainOptions& options);

}  // namespace sixhop
