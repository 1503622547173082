#include "sixhop/algorithms/ranking/pagerank.hpp"

#include <cmath>
#include <numeric>

#include "sixhop/engine/lanes.hpp"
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

/// Calls `use(along, ways_out)`: how a message crosses an arc, and what a node's rank is divided
/// by.
template <class Use>
auto with_arcs(const Graph& graph, Use use) {
  if (graph.weighted()) {
    const NodeArray<double> strength = out_strengths(graph);
    return use(std::multiplies(), [&](Node node) { return strength[node]; });
  }
  // AVX2 cannot convert a 64-bit integer, but it can put one in the digits of 2^52.
  return use(Unweighted{}, [offsets = graph.adjacency(Side::out).offsets.data()](std::size_t node) {
    return std::bit_cast<double>((offsets[node + 1] - offsets[node]) |
                                 std::bit_cast<Count>(0x1p52)) -
           0x1p52;
  });
}

/// One PageRank vector on its way to the answer.
struct Iterate {
  template <class WaysOut>
  Iterate(const Graph& graph, const NodeArray<double>* shares, bool starts_even, WaysOut ways_out)
      : teleport(graph, shares), result{NodeArray<double>(graph)}, unsent(graph) {
    // Starting from the teleport vector leaves the nodes that it cannot reach at exactly zero.
    const Teleport start = starts_even ? Teleport(graph, nullptr) : teleport;
    dangling = sum_over_nodes(graph, [&](Node node) {
                 result.rank[node] = unsent[node] = start(node);
                 return ExactSum(ways_out(node) > 0 ? 0 : unsent[node]);
               }).value();
  }

  Teleport teleport;
  PageRank result;
  NodeArray<double> unsent;
  double dangling = 0;
};

/// The first vector is the plain one, if there are two.
template <class Message, std::size_t count, class Along, class WaysOut>
void iterate(const Graph& graph, const PageRankOptions& options, std::array<Iterate, count>& all,
             Along along, WaysOut ways_out) {
  const Count limit = options.iterations.value_or(options.max_iterations);
  if (limit == 0) return;
  const double damping = options.damping;
  Count iterations = 0;
  Supersteps steps(graph, "pagerank");
  for (std::size_t lane = 0; lane < count; ++lane) {
    const std::string suffix = lane == 0 ? "" : "_2";
    steps.keep("rank" + suffix, all[lane].result.rank);
    steps.keep("unsent" + suffix, all[lane].unsent);
    steps.keep("dangling" + suffix, all[lane].dangling);
  }
  steps.keep("iterations", iterations);

  Sweep<Sum<Lanes<Message, count>, Lanes<double, count>>> sweep(graph);
  const auto send = [&, ways_out](Node node) {
    const double ways = ways_out(node);
    Lanes<Message, count> message;
    for (std::size_t lane = 0; lane < count; ++lane)
      message[lane] = static_cast<Message>(all[lane].unsent[node] / (ways > 0 ? ways : infinity));
    return message;
  };
  steps.run([&] {
    // The first step replaces the starting vector; the others add to what is there.
    const double replaced = iterations++ == 0 ? 1 : 0;
    std::array<double, count> jumps{};
    for (std::size_t lane = 0; lane < count; ++lane)
      jumps[lane] = damping * all[lane].dangling + replaced * (1 - damping);
    const Lanes<Change, count> changes = all.back().teleport.visit([&](auto last_share) {
      const auto receive = [=, &all, &sweep, even = 1 / static_cast<double>(graph.node_count())](
                               Node node, const Lanes<double, count>& total) {
        const double ways = ways_out(node);
        Lanes<Change, count> change;
        for (std::size_t lane = 0; lane < count; ++lane) {
          double& rank = all[lane].result.rank[node];
          const double share = lane + 1 == count ? last_share(node) : even;
          const double gain = damping * total[lane] + jumps[lane] * share - replaced * rank;
          const double left = all[lane].unsent[node] - sweep.sent(node)[lane] * ways + gain;
          rank += gain;
          all[lane].unsent[node] = ways > 0 ? left : 0;
          change[lane] = {ExactSum(std::abs(gain)), ExactSum(ways > 0 ? 0 : gain)};
        }
        return change;
      };
      return sweep.relay(send, along, receive);
    });
    double residual = 0;
    for (const Change& change : changes) residual = std::max(residual, change.size.value());
    for (std::size_t lane = 0; lane < count; ++lane) {
      all[lane].dangling = changes[lane].dangling.value();
      all[lane].result = {std::move(all[lane].result.rank), iterations, residual,
                          residual < options.tolerance};
    }
    steps.set_progress(options.iterations
                           ? static_cast<double>(iterations) / static_cast<double>(limit)
                           : std::log(residual) / std::log(options.tolerance));
    return iterations < limit && (options.iterations || residual >= options.tolerance);
  });
}

template <class... Shares>
auto solve(const Graph& graph, const PageRankOptions& options, Shares... shares) {
  constexpr std::size_t count = sizeof...(shares);
  const bool is_wide = graph.weighted() || graph.node_count() <= options.wide_messages_up_to;
  const double message_bytes = (is_wide ? 8.0 : 4.0) * count;
  graph.require_memory("PageRank", 2 * (count * sizeof(double) + message_bytes), message_bytes);
  return with_arcs(graph, [&](auto along, auto ways_out) {
    std::array all{Iterate(graph, shares, options.iterations.has_value(), ways_out)...};
    if (is_wide) {
      iterate<double>(graph, options, all, along, ways_out);
    } else if constexpr (std::is_same_v<decltype(along), Unweighted>) {
      iterate<float>(graph, options, all, along, ways_out);
    }
    std::array<PageRank, count> results;
    for (std::size_t lane = 0; lane < count; ++lane) {
      NodeArray<double>& rank = (results[lane] = std::move(all[lane].result)).rank;
      // Changes that cancel can leave a hair below zero.
      for_each_node(graph, [&](Node node) { rank[node] = std::max(rank[node], 0.0); });
    }
    return results;
  });
}

}  // namespace

PageRank pagerank(const Graph& graph, const PageRankOptions& options) {
  return std::move(solve(graph, options, options.teleport)[0]);
}

std::array<PageRank, 2> plain_and_personal_pagerank(const Graph& graph,
                                                    const PageRankOptions& options) {
  return solve(graph, options, nullptr, options.teleport);
}

std::vector<NodeArray<double>> truncated_pageranks(const Graph& graph,
                                                   const NodeArray<double>& rank, Count most) {
  graph.require_memory("truncated PageRank", 8 * static_cast<double>(most + 2), 8);
  std::vector<NodeArray<double>> vectors;
  with_arcs(graph, [&](auto along, auto ways_out) {
    Sweep<Sum<double>> sweep(graph);
    while (vectors.size() <= most) {
      const NodeArray<double>& last = vectors.empty() ? rank : vectors.back();
      const double jumps =
          sum_over_nodes(graph,
                         [&](Node node) { return ExactSum(ways_out(node) > 0 ? 0 : last[node]); })
              .value() /
          static_cast<double>(graph.node_count());
      NodeArray<double> next(graph);
      sweep.step([&](Node node) { return ways_out(node) > 0 ? last[node] / ways_out(node) : 0; },
                 along, [&](Node node, double total) { next[node] = total + jumps; });
      vectors.push_back(std::move(next));
    }
  });
  vectors.erase(vectors.begin());
  return vectors;
}

}  // namespace sixhop
