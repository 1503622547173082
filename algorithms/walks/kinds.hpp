#pragma once

#include "sixhop/algorithms/walks/verdict.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

struct UniformWalk {
  static constexpr bool remembers = false;

  static Verdict judge(const Proposal& /*step*/, Random& /*random*/) { return Verdict::move; }
};

/// Stays put half of the time.
struct LazyWalk {
  static constexpr bool remembers = false;

  static Verdict judge(const Proposal& /*step*/, Random& random) {
    return random.unit() < 0.5 ? Verdict::stay : Verdict::move;
  }
};

/// In the long run it is at each node in proportion to a target (Metropolis et al. 1953; Hastings
/// 1970). The graph must be undirected and unweighted.
class MetropolisWalk {
 public:
  static constexpr bool remembers = false;

  /// Collective. `target(node)` must not be negative.
  template <class Target>
  MetropolisWalk(const Graph& graph, Target target)
      : appeal_(NodeArray<double>::with_ghosts(graph)) {
    if (graph.directed() || graph.weighted())
      throw std::logic_error("a Metropolis walk needs a plain undirected graph");
    for_each_node(graph, [&](Node node) {
      appeal_[node] =
          target(node) / static_cast<double>(std::max<Count>(graph.out_degree(node), 1));
    });
    graph.halo().share(graph.comm(), graph.halo().out, appeal_.data());
  }

  Verdict judge(const Proposal& step, Random& random) const {
    const bool moves =
        random.unit() * appeal_[step.from] < appeal_[step.to] || appeal_[step.from] == 0;
    return moves ? Verdict::move : Verdict::stay;
  }

 private:
  NodeArray<double> appeal_;
};

/// Weighs a step back by 1/p, one to a neighbour of the previous node by 1, and any other by 1/q
/// (Grover and Leskovec 2016). It samples by rejection, and most draws settle the matter without a
/// look for the link (Yang et al. 2019).
struct Node2VecWalk {
  static constexpr bool remembers = true;

  Node2VecWalk(double p, double q) : back(1 / p), away(1 / q), most(std::max({back, away, 1.0})) {}

  Verdict judge(const Proposal& step, Random& random) const {
    if (!step.has_previous) return Verdict::move;
    const double height = random.unit() * most;
    if (step.returns) return height < back ? Verdict::move : Verdict::retry;
    if (height < 1) return height < away ? Verdict::move : Verdict::move_if_linked;
    return height < away ? Verdict::move_unless_linked : Verdict::retry;
  }

  double back;
  double away;
  double most;
};

}  // namespace sixhop
