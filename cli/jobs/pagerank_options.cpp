#include "sixhop/cli/jobs/pagerank_options.hpp"

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {

void declare_convergence(Options& options, PageRankOptions& how) {
  options.add("damping", "P", how.damping, "The chance of following an arc").between(0, 1);
  options.add("tol", "X", how.tolerance, "Stop when the L1 change is below this")
      .between(1e-300, 2);
  options.add("max-iterations", "N", how.max_iterations, "Give up after this many steps")
      .between(1, infinity);
}

NodeArray<double> read_teleport(const Graph& graph, const Path& file) {
  const bool names = graph.ids().kind() == IdKind::names;
  return NodeTable(graph.runtime(), Source(file), std::nullopt, names).weights(graph);
}

Report describe_convergence(const Graph& graph, const PageRank& ranks, const PageRankOptions& how) {
  Report report{{{"iterations", ranks.iterations},
                 {"residual", ranks.residual},
                 {"converged", ranks.converged}}};
  if (ranks.iterations == 0) add_undefined(report.result, "residual", "no step was taken");
  if (!ranks.converged && !how.iterations) {
    report.status = Status::not_converged;
    graph.runtime().note(
        fmt::format("PageRank did not converge in {} steps: the last changed it by {:.3g}; raise "
                    "--max-iterations or --tol, or lower --damping",
                    ranks.iterations, ranks.residual));
  }
  return report;
}

}  // namespace sixhop
