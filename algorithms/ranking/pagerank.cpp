#include "sixhop/algorithms/ranking/pagerank.hpp"

#include <cmath>
#include <numeric>

#include "sixhop/engine/reduce.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/sweep.hpp"

namespace sixhop {
namespace {

struct Change {
  ExactSum size;
  ExactSum dangling;  ///< the part, with its sign, at nodes that have no way out

  Change& operator+=(const Change& other) {
    size += other.size;
    dangling += other.dangling;
    return *this;
  }
};

NodeArray<double> out_strengths(const Graph& graph) {
  NodeArray<double> strength(graph);
  const double* const weights = graph.weights(Side::out).data();
  for_each_node(graph, [&](Node node) {
    const Range arcs = graph.adjacency(Side::out).arcs(node);
    strength[node] = std::accumulate(weights + arcs.begin, weights + arcs.end, 0.0);
    const bool negative =
        std::any_of(weights + arcs.begin, weights + arcs.end, [](double one) { return one < 0; });
    if (negative || (strength[node] != 0 && !std::isnormal(strength[node]))) {
      throw bad_input("PageRank cannot follow the weights out of node {}: {}",
                      graph.ids().text(graph.position(node)),
                      negative ? "one is negative" : fmt::format("they sum to {}", strength[node]));
    }
  });
  return strength;
}

/// The teleport vector, scaled to sum to 1.
class Teleport {
 public:
  Teleport(const Graph& graph, const NodeArray<double>* shares) : shares_(shares) {
    const auto nodes = static_cast<double>(graph.node_count());
    scale_ = 1 / nodes;
    if (shares == nullptr) return;
    const double largest = max_over_nodes(
        graph, [&](Node node) { return (*shares)[node] >= 0 ? (*shares)[node] : infinity; });
    if (!std::isnormal(largest)) {
      throw bad_input("teleport weights must be finite and not negative, and one must be positive");
    }
    double unit = largest;
    // The first sum only finds the scale at which the second is exact to the last digits.
    for (const double bound : {nodes, 1.0}) {
      unit *= bound * sum_over_nodes(graph, [&](Node node) {
                        return ExactSum((*shares)[node] / unit / bound);
                      }).value();
    }
    scale_ = 1 / unit;
  }

  double operator()(Node node) const {
    return shares_ != nullptr ? (*shares_)[node] * scale_ : scale_;
  }

  /// Calls `use` with this vector as a function that has no branch in it.
  template <class Use>
  auto visit(Use use) const {
    if (shares_ == nullptr) return use([scale = scale_](Node /*node*/) { return scale; });
    return use(
        [scale = scale_, shares = shares_->data()](Node node) { return shares[node] * scale; });
  }

 private:
  const NodeArray<double>* shares_;
  double scale_;
};

template <class Message, class Along, class WaysOut>
PageRank iterate(const Graph& graph, const PageRankOptions& options, Along along,
                 WaysOut ways_out) {
  graph.require_memory("PageRank", 2 * (sizeof(double) + sizeof(Message)), sizeof(Message));
  const Teleport teleport(graph, options.teleport);
  const double damping = options.damping;
  PageRank result{NodeArray<double>(graph)};
  NodeArray<double>& rank = result.rank;
  NodeArray<double> unsent(graph);
  // Starting from the teleport vector leaves the nodes that it cannot reach at exactly zero.
  const Teleport start = options.iterations ? Teleport(graph, nullptr) : teleport;
  double dangling = sum_over_nodes(graph, [&](Node node) {
                      rank[node] = unsent[node] = start(node);
                      return ExactSum(ways_out(node) > 0 ? 0 : rank[node]);
                    }).value();
  const Count limit = options.iterations.value_or(options.max_iterations);
  if (limit == 0) return result;

  Sweep<Sum<Message, double>> sweep(graph);
  const auto send = [&, ways_out](Node node) {
    const double ways = ways_out(node);
    return static_cast<Message>(unsent[node] / (ways > 0 ? ways : infinity));
  };
  Supersteps steps(graph, "pagerank");
  steps.keep("rank", rank);
  steps.keep("unsent", unsent);
  steps.keep("dangling", dangling);
  steps.keep("iterations", result.iterations);
  steps.run([&] {
    // The first step replaces the starting vector; the others add to what is there.
    const double replaced = result.iterations == 0 ? 1 : 0;
    const double jumps = damping * dangling + replaced * (1 - damping);
    const Change change = teleport.visit([&](auto share) {
      return sweep.relay(
          send, along, [&, damping, jumps, replaced, share, ways_out](Node node, double total) {
            const double gain = damping * total + jumps * share(node) - replaced * rank[node];
            const double ways = ways_out(node);
            const double left = unsent[node] - sweep.sent(node) * ways + gain;
            rank[node] += gain;
            unsent[node] = ways > 0 ? left : 0;
            return Change{ExactSum(std::abs(gain)), ExactSum(ways > 0 ? 0 : gain)};
          });
    });
    dangling = change.dangling.value();
    result.residual = change.size.value();
    result.converged = result.residual < options.tolerance;
    ++result.iterations;
    steps.set_progress(options.iterations
                           ? static_cast<double>(result.iterations) / static_cast<double>(limit)
                           : std::log(result.residual) / std::log(options.tolerance));
    return result.iterations < limit && (options.iterations || !result.converged);
  });
  // Changes that cancel can leave a hair below zero.
  for_each_node(graph, [&](Node node) { rank[node] = std::max(rank[node], 0.0); });
  return result;
}

}  // namespace

PageRank pagerank(const Graph& graph, const PageRankOptions& options) {
  if (graph.weighted()) {
    const NodeArray<double> strength = out_strengths(graph);
    return iterate<double>(graph, options, std::multiplies(),
                           [&](Node node) { return strength[node]; });
  }
  // AVX2 cannot convert a 64-bit integer, but it can put one in the digits of 2^52.
  const auto degree = [offsets = graph.adjacency(Side::out).offsets.data()](std::size_t node) {
    return std::bit_cast<double>((offsets[node + 1] - offsets[node]) |
                                 std::bit_cast<Count>(0x1p52)) -
           0x1p52;
  };
  return graph.node_count() <= options.wide_messages_up_to
             ? iterate<double>(graph, options, Unweighted{}, degree)
             : iterate<float>(graph, options, Unweighted{}, degree);
}

}  // namespace sixhop
