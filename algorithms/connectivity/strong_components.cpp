#include "sixhop/algorithms/connectivity/strong_components.hpp"

#include "sixhop/algorithms/connectivity/closed_components.hpp"
#include "sixhop/algorithms/connectivity/least_ancestors.hpp"
#include "sixhop/algorithms/distances/reach.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/mailbox.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// Collective: all that `source` reaches, in few supersteps even where paths are long.
Bitmap reachable(const Graph& graph, Index source, Side side) {
  // Hops give way to colours once they have cost about as much. More ranks make a hop dearer.
  const auto ranks = static_cast<Count>(graph.comm().size());
  const Count most_hops = std::max<Count>(100, graph.node_count() / (256 * ranks * ranks));
  Reach near = reach(graph, source, most_hops, side);
  if (near.finished) return std::move(near.nodes);
  auto whole = NodeArray<std::uint32_t>::with_ghosts(graph);
  whole.fill(1);
  const NodeArray<std::uint32_t> colours = least_ancestors(graph, side, Palette(source), whole);
  for_each_node(graph, [&](Node node) {
    if (colours[node] == 0) near.nodes.set(node);
  });
  return std::move(near.nodes);
}

class Finder {
 public:
  explicit Finder(const Graph& graph)
      : graph_(&graph),
        found_{Labels(graph), NodeArray<std::uint8_t>(graph)},
        parts_(NodeArray<std::uint32_t>::with_ghosts(graph)) {}

  StrongComponents run() && {
    pivot_ = best_node(*graph_, [&](Node node) {
      return static_cast<Node>(
          std::min(graph_->out_degree(node), graph_->adjacency(Side::in).degree(node)));
    });
    Supersteps steps(*graph_, "strong components");
    steps.keep("label", found_.labels);
    steps.keep("region", found_.regions);
    steps.keep("part", parts_);
    steps.keep("pivot", pivot_);
    steps.keep("round", round_);
    steps.keep("stage", stage_);
    steps.run([&] {
      stage_ = advance();
      return stage_ != Stage::done;
    });
    return std::move(found_);
  }

 private:
  enum class Stage : std::uint8_t {
    pivot_out,
    pivot_in,
    ancestors,
    descendants,
    core_out,
    core_in,
    done
  };

  Stage advance() {
    switch (stage_) {
      case Stage::pivot_out:
      case Stage::core_out:
        mark_regions(Side::out);
        return stage_ == Stage::pivot_out ? Stage::pivot_in : Stage::core_in;
      case Stage::pivot_in:
        mark_regions(Side::in);
        settle_pivot();
        return trim_or_finish();
      case Stage::ancestors:
        colour(Side::out,
               [&](Node node, std::uint32_t ancestor) { found_.labels[node] = ancestor; });
        return Stage::descendants;
      case Stage::descendants:
        colour(Side::in, [&](Node node, std::uint32_t descendant) {
          const std::uint32_t ancestor = found_.labels[node];
          // Parts that collide only keep arcs for another round.
          parts_[node] = ancestor == descendant ? 0 : low_half(mix(pack(ancestor, descendant))) | 1;
        });
        ++round_;
        return trim_or_finish();
      default:
        mark_regions(Side::in);
        return Stage::done;
    }
  }

  void mark_regions(Side side) {
    const Bitmap reached = reachable(*graph_, pivot_, side);
    for_each_node(*graph_, [&](Node node) {
      std::uint8_t& region = found_.regions[node];
      if (side == Side::out) region = reached.test(node) ? out_region : rest_region;
      if (side == Side::in && reached.test(node)) region |= in_region;
    });
  }

  void settle_pivot() {
    const auto in_core = [&](Node node) { return found_.regions[node] == core_region; };
    pivot_ = best_node(*graph_, [&](Node node) { return in_core(node) ? 1U : 0U; });
    for_each_node(*graph_, [&](Node node) {
      found_.labels[node] = static_cast<std::uint32_t>(pivot_);
      parts_[node] = in_core(node) ? 0 : 1U + found_.regions[node];
    });
  }

  template <class Take>
  void colour(Side side, Take take) {
    const Palette palette(mix(round_ + 1));
    const NodeArray<std::uint32_t> colours = least_ancestors(*graph_, side, palette, parts_);
    for_each_node(*graph_, [&](Node node) {
      if (parts_[node] != 0) take(node, palette.index(colours[node]));
    });
  }

  /// A node that lacks a way in or out within its part is a component by itself.
  Stage trim_or_finish() {
    const Graph& graph = *graph_;
    graph.halo().share(graph.comm(), graph.halo().all, parts_.data());
    Bitmap alone(graph.owned());
    for_each_node(graph, [&](Node node) {
      const auto has_way = [&](Side side) {
        return std::ranges::any_of(graph.adjacency(side).neighbours(node), [&](Node other) {
          return parts_[other] == parts_[node] && other != node;
        });
      };
      if (parts_[node] != 0 && !(has_way(Side::out) && has_way(Side::in))) alone.set(node);
    });
    for_each_node(graph, [&](Node node) {
      if (!alone.test(node)) return;
      parts_[node] = 0;
      found_.labels[node] = static_cast<std::uint32_t>(graph.index(node));
    });
    settle_closed_components(graph, parts_, found_.labels);
    if (sum_over_nodes(graph, [&](Node node) -> Count { return parts_[node] != 0 ? 1 : 0; }) > 0)
      return Stage::ancestors;

    name_by_least();
    const Index core = take_census(graph, found_.labels).largest_label;
    return std::exchange(pivot_, core) == core ? Stage::done : Stage::core_out;
  }

  void name_by_least() {
    const Graph& graph = *graph_;
    Labels& labels = found_.labels;
    Mailbox<std::uint32_t> offers(graph);
    std::vector<Node> members;
    std::vector<std::uint32_t> leaders;
    for (Node node = 0; node < graph.linked(); ++node) {
      const auto index = static_cast<std::uint32_t>(graph.index(node));
      if (labels[node] == index || labels[node] == pivot_) continue;
      if (index < labels[node]) offers.post(labels[node], index);
      members.push_back(node);
      leaders.push_back(labels[node]);
    }
    offers.deliver([&](Node leader, std::uint32_t index) {
      labels[leader] = std::min(labels[leader], index);
    });
    const std::vector<std::uint32_t> names = fetch_values(graph, labels, leaders);
    parallel_for(members.size(), [&](std::size_t at) { labels[members[at]] = names[at]; });
  }

  const Graph* graph_;
  StrongComponents found_;
  /// Nodes of one component are in one part. Zero once a node's label is known.
  NodeArray<std::uint32_t> parts_;
  Index pivot_ = 0;
  Count round_ = 0;
  Stage stage_ = Stage::pivot_out;
};

}  // namespace

StrongComponents strong_components(const Graph& graph) {
  graph.require_memory("finding strong components", 24, 8);
  if (graph.directed()) return Finder(graph).run();
  StrongComponents found{weak_components(graph), NodeArray<std::uint8_t>(graph)};
  const Index core = take_census(graph, found.labels).largest_label;
  for_each_node(graph, [&](Node node) {
    found.regions[node] = found.labels[node] == core ? core_region : rest_region;
  });
  return found;
}

}  // namespace sixhop
