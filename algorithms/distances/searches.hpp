// Breadth-first searches from many sources, which give counts but not each node's distance.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// How many nodes are at each distance from a source, from 0 up to its eccentricity.
using Profile = std::vector<Count>;

class Searches {
 public:
  virtual ~Searches() = default;

  /// The most sources that `run` takes.
  [[nodiscard]] virtual std::size_t batch_size() const = 0;
  /// Collective: all ranks give the same distinct sources, and get all their profiles.
  [[nodiscard]] virtual std::vector<Profile> run(std::span<const Index> sources) = 0;
};

/// Collective. Each source is one bit at every node, so that one sweep serves all (Then et al.
/// 2014). `width` is 64, 128, 256 or 512. Memory: 2 bits a node and 1 a ghost, for each source.
[[nodiscard]] std::unique_ptr<Searches> bit_parallel_searches(const Graph& graph,
                                                              std::size_t width);

/// Collective. Each search has its own queue, which is faster where sources rarely reach a node at
/// the same time, as in road networks. Up to 32 of them share each exchange between ranks.
[[nodiscard]] std::unique_ptr<Searches> separate_searches(const Graph& graph);

/// Collective: whichever suits the graph and the memory budget, for about so many `sources`.
[[nodiscard]] std::unique_ptr<Searches> choose_searches(const Graph& graph, Count sources);

}  // namespace sixhop
