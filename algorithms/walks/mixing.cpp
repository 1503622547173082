#include "sixhop/algorithms/walks/mixing.hpp"

#include <cmath>

#include "sixhop/algorithms/spectra/arnoldi.hpp"
#include "sixhop/algorithms/walks/chain.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

void normalise(const Graph& graph, NodeArray<double>& values) {
  const double total = sum_over_nodes(graph, [&](Node node) { return values[node]; });
  for_each_node(graph, [&](Node node) { values[node] = std::abs(values[node] / total); });
}

void find_stationary(const Graph& graph, Chain& chain, const MixingOptions& options,
                     Mixing& found) {
  if (!graph.directed()) {
    for_each_node(graph, [&](Node node) { found.stationary[node] = chain.strength(node); });
    return normalise(graph, found.stationary);
  }
  // The lazy walk has the same one, and no other eigenvalue of modulus 1.
  Eigenpair pair =
      dominant_eigenpair(graph, [&](NodeArray<double>& vector) { chain.step(vector, true); },
                         {1e-13, options.most_products});
  found.converged &= pair.converged;
  found.stationary = std::move(pair.real_part);
  normalise(graph, found.stationary);
}

/// Vectors that add up to zero stay so, and hold all eigenvalues but 1. Without direction they are
/// scaled so that the operator is symmetric, and then the residual bounds the error.
void find_lambda(const Graph& graph, Chain& chain, const MixingOptions& options, Mixing& found) {
  NodeArray<double> scale(graph, 1);
  if (!graph.directed())
    for_each_node(graph, [&](Node node) { scale[node] = std::sqrt(found.stationary[node]); });
  const double squares =
      sum_over_nodes(graph, [&](Node node) { return scale[node] * scale[node]; });
  const auto apply = [&](NodeArray<double>& vector) {
    const double excess =
        sum_over_nodes(graph, [&](Node node) { return vector[node] *= scale[node]; }) / squares;
    chain.step(vector, found.period > 1);
    for_each_node(graph, [&](Node node) {
      vector[node] = vector[node] / scale[node] - excess * scale[node];
    });
  };
  const Eigenpair pair = dominant_eigenpair(graph, apply, {.most_products = options.most_products});
  found.converged &= pair.converged;
  found.lambda_star = std::abs(pair.value) < 1e-12 ? 0 : std::min(1.0, std::abs(pair.value));
  found.residual = pair.residual;
}

void follow_curve(const Graph& graph, Chain& chain, const MixingOptions& options, Mixing& found) {
  found.last = NodeArray<double>(graph);
  if (const std::optional<Node> node = graph.find(options.start)) found.last[*node] = 1;
  // A periodic walk comes no closer than 1 - 1 / period.
  const double floor = 1 - 1 / static_cast<double>(found.period);
  std::vector<double>& curve = found.total_variation;
  Supersteps steps(graph, "total variation");
  steps.keep("distribution", found.last);
  steps.keep("curve", curve);
  steps.run([&] {
    if (!curve.empty()) chain.step(found.last, false);
    curve.push_back(
        sum_over_nodes(
            graph, [&](Node node) { return std::abs(found.last[node] - found.stationary[node]); }) /
        2);
    if (options.steps) return curve.size() <= *options.steps;
    const bool settled =
        curve.back() <= floor + options.epsilon && (found.period == 1 || curve.size() > 20);
    return !settled && curve.size() <= options.most_steps;
  });
}

}  // namespace

Mixing mixing(const Graph& graph, const MixingOptions& options) {
  graph.require_memory("the mixing figures", 320, 12);
  Chain chain(graph);
  Mixing found{.stationary = NodeArray<double>(graph)};
  int stage = 0;
  Supersteps stages(graph, "mixing");
  stages.keep("stage", stage);
  stages.keep("period", found.period);
  stages.keep("stationary", found.stationary);
  stages.keep("lambda_star", found.lambda_star);
  stages.keep("residual", found.residual);
  stages.keep("converged", found.converged);
  stages.run([&] {
    if (stage == 0) found.period = period(graph);
    if (stage == 1) find_stationary(graph, chain, options, found);
    if (stage == 2) find_lambda(graph, chain, options, found);
    if (stage == 3) follow_curve(graph, chain, options, found);
    return ++stage <= 3;
  });
  return found;
}

}  // namespace sixhop
