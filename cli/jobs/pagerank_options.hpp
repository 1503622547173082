// What the jobs that run PageRank share.
#pragma once

#include "sixhop/algorithms/ranking/pagerank.hpp"
#include "sixhop/cli/job.hpp"

namespace sixhop {

void declare_convergence(Options& options, PageRankOptions& how);
/// Collective: a table of ids, and optionally weights.
[[nodiscard]] NodeArray<double> read_teleport(const Graph& graph, const Path& file);
/// Says how the iteration ended.
[[nodiscard]] Report describe_convergence(const Graph& graph, const PageRank& ranks,
                                          const PageRankOptions& how);

}  // namespace sixhop
