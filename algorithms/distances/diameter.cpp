#include "sixhop/algorithms/distances/diameter.hpp"

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/algorithms/distances/bfs.hpp"
#include "sixhop/algorithms/distances/reach.hpp"
#include "sixhop/algorithms/distances/searches.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/sweep.hpp"

namespace sixhop {
namespace {

/// A node is *open* while its eccentricity may exceed the greatest distance found so far.
class Bounds {
 public:
  explicit Bounds(const Graph& graph)
      : graph_(&graph), upper_(graph), lower_(graph), depth_(graph, unreached) {}

  Diameter run() && {
    Supersteps steps(*graph_, "diameter");
    steps.keep("upper", upper_);
    steps.keep("lower", lower_);
    steps.keep("depth", depth_);
    steps.keep("radius", radius_);
    steps.keep("hops", found_.hops);
    steps.keep("searches", found_.searches);
    steps.keep("step", step_);
    steps.run([&] {
      advance();
      ++step_;
      graph_->directed() ? relax() : close_near(depth_);
      return sum_over_nodes(*graph_, [&](Node node) { return Count{is_open(node)}; }) > 0;
    });
    return found_;
  }

 private:
  [[nodiscard]] bool is_open(Node node) const { return upper_[node] > found_.hops; }

  void advance() {
    constexpr Count single_steps = 9;
    if (step_ == 0) return bound_by_size();
    if (step_ == 1) return search(largest_hub(*graph_));
    if (step_ > single_steps && step_ % 3 == 0) {
      return search_deepest(Count{8} << std::min<Count>((step_ - single_steps) / 3, 11));
    }
    if ((step_ <= single_steps ? step_ % 2 : step_ % 3 - 1) == 0) {
      return search(
          best_node(*graph_, [&](Node node) { return is_open(node) ? upper_[node] : 0; }));
    }
    // Of the nodes that may be central, hubs are the likeliest.
    const Hops least =
        ~max_over_nodes(*graph_, [&](Node node) { return lower_[node] > 0 ? ~lower_[node] : 0; });
    search(best_node(*graph_, [&](Node node) {
      return lower_[node] == least ? static_cast<Node>(graph_->out_degree(node)) : 0;
    }));
  }

  void bound_by_size() {
    const Labels labels = weak_components(*graph_);
    const Census census = take_census(*graph_, labels);
    const std::vector<std::uint32_t> others =
        fetch_values(*graph_, census.others, std::span(labels).first(graph_->owned()));
    // All but one of a node's neighbours, itself aside, are no part of a shortest path from it.
    for_each_node(*graph_, [&](Node node) {
      const auto ways = static_cast<Hops>(graph_->neighbour_count(node));
      upper_[node] = ways > 0 ? others[node] - ways + 1 : 0;
    });
  }

  void search(Index source) {
    Bfs from = bfs(*graph_, source);
    Bfs backward = graph_->directed() ? bfs(*graph_, source, Side::in) : Bfs{};
    Bfs& to = graph_->directed() ? backward : from;
    found_.searches += graph_->directed() ? 2U : 1U;
    const auto eccentricity = static_cast<Hops>(from.nodes_at.size() - 1);
    found_.hops = std::max({found_.hops, Count{eccentricity}, to.nodes_at.size() - 1});
    for_each_node(*graph_, [&](Node node) {
      // Only the nodes of the source's strong component reach just what it does.
      if (from.distance[node] == unreached || to.distance[node] == unreached) return;
      upper_[node] =
          static_cast<Hops>(std::min<Count>(upper_[node], Count{to.distance[node]} + eccentricity));
      lower_[node] =
          std::max({lower_[node], to.distance[node], eccentricity - from.distance[node]});
    });
    // It must not be taken for central again.
    if (const std::optional<Node> node = graph_->find(source)) lower_[*node] = unreached;
    if (!graph_->directed()) close_near(from.distance);
    const bool covers_open = sum_over_nodes(*graph_, [&](Node node) {
                               return Count{is_open(node) && depth_[node] != unreached};
                             }) > 0;
    const bool same_nodes = sum_over_nodes(*graph_, [&](Node node) {
                              return Count{to.distance[node] == 0 && depth_[node] != unreached};
                            }) > 0;
    if (covers_open && (!same_nodes || eccentricity >= radius_)) return;
    radius_ = eccentricity;
    depth_ = std::move(to.distance);
  }

  /// In an undirected graph, both ends of a longer path are open. So a node is closed if the
  /// detour by a source to the farthest open node is no longer than what has been found.
  void close_near(const NodeArray<Hops>& distance) {
    const Count farthest = max_over_nodes(*graph_, [&](Node node) {
      return is_open(node) && distance[node] != unreached ? distance[node] : 0;
    });
    for_each_node(*graph_, [&](Node node) {
      if (is_open(node) && distance[node] + farthest <= found_.hops)
        upper_[node] = static_cast<Hops>(found_.hops);
    });
  }

  /// Whatever a node reaches, it reaches by one of its arcs.
  void relax() {
    Sweep<Max<Hops>> sweep(*graph_, Side::in);
    for (int round = 0; round < 8; ++round) {
      const Count closed = sweep.step([&](Node node) { return upper_[node] + 1; },
                                      [&](Node node, Hops bound) {
                                        const bool was_open = is_open(node);
                                        upper_[node] = std::min(upper_[node], bound);
                                        return Count{was_open && !is_open(node)};
                                      });
      if (closed == 0) return;
    }
  }

  void search_deepest(Count count) {
    std::vector<Index> sources;
    for (const ScoredNode& one : top_nodes(
             *graph_, count, [&](Node node) { return is_open(node) ? depth_[node] : -1.0; })) {
      if (one.score >= 0) sources.push_back(one.index);
    }
    const std::unique_ptr<Searches> searches = choose_searches(*graph_, sources.size());
    for (std::span<const Index> rest = sources; !rest.empty();) {
      const std::span batch = rest.first(std::min(rest.size(), searches->batch_size()));
      const std::vector<Profile> profiles = searches->run(batch);
      for (std::size_t at = 0; at < batch.size(); ++at) {
        const auto eccentricity = static_cast<Hops>(profiles[at].size() - 1);
        found_.hops = std::max<Count>(found_.hops, eccentricity);
        if (const std::optional<Node> node = graph_->find(batch[at])) upper_[*node] = eccentricity;
      }
      found_.searches += batch.size();
      rest = rest.subspan(batch.size());
    }
  }

  const Graph* graph_;
  NodeArray<Hops> upper_;
  NodeArray<Hops> lower_;  ///< only guides the choice of sources
  /// Distances to the most central source so far, whose eccentricity is `radius_`.
  NodeArray<Hops> depth_;
  Hops radius_ = 0;
  Diameter found_;
  Count step_ = 0;
};

}  // namespace

Diameter diameter(const Graph& graph) {
  graph.require_memory("the diameter", 32, 4);
  return Bounds(graph).run();
}

}  // namespace sixhop
