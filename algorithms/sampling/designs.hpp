// Ways to sample the nodes of an undirected graph (Kolaczyk 2009, chapter 5). Every rank gets the
// whole sample.
#pragma once

#include <vector>

#include "sixhop/engine/bitmap.hpp"
#include "sixhop/engine/node_subset.hpp"

namespace sixhop {

enum class Design : std::uint8_t {
  star,        ///< uniform nodes, with all their edges
  induced,     ///< uniform nodes, with the edges among them
  snowball,    ///< the nodes nearest to a random one
  reweighted,  ///< a uniform walk
  metropolis,  ///< a walk that visits all nodes equally often
};

/// Such designs follow edges, so they can speak only for one component.
constexpr bool crawls(Design design) { return design >= Design::snowball; }

struct SampleOptions {
  Count size = 1000;
  /// For designs that crawl: how many independent snowballs or walks share the size.
  Count crawlers = 10;
  /// The steps of each walk that are left out of the sample.
  Count burn_in = 1000;
};

struct Sighting {
  std::uint32_t index;
  std::uint32_t group;  ///< sightings in different groups are independent
  std::uint32_t links;  ///< the edges to other nodes that the design shows
  std::uint32_t loop;   ///< 1 or 0

  [[nodiscard]] Count degree() const { return links + Count{2} * loop; }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & index & group & links & loop;
  }
};

/// In the order in which they were made. A node may be seen more than once by a design that crawls.
using Sample = std::vector<Sighting>;

/// Collective. The sample is from `frame`, which must be one component if the design crawls.
[[nodiscard]] Sample draw_sample(const Graph& graph, const NodeSubset& frame, Design design,
                                 const SampleOptions& options, std::uint64_t seed);

/// Collective: the visible nodes that are in the sample.
[[nodiscard]] Bitmap sampled_nodes(const Graph& graph, const Sample& sample);

}  // namespace sixhop
