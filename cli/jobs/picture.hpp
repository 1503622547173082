#pragma once

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

struct PictureOptions {
  Count most_nodes = 300;
  /// Shows the nodes within `hops` of this one, in place of the innermost cores.
  std::optional<Index> centre;
  Count hops = 1;
  /// The colours are by one of these, if either is set.
  const Labels* communities = nullptr;
  const Attribute* attribute = nullptr;
};

struct Picture {
  Plot plot;
  Count nodes = 0;
  Count edges = 0;
  std::string shows;
};

/// Collective: draws the whole graph if it is small, and else a part. Areas go by PageRank.
[[nodiscard]] Picture make_picture(const Graph& graph, const Underlying& undirected,
                                   const PictureOptions& options);

}  // namespace sixhop
