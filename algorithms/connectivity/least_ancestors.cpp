#include "sixhop/algorithms/connectivity/least_ancestors.hpp"

#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

class Painter {
 public:
  Painter(const Graph& graph, Side side, const Palette& palette, const std::uint32_t* parts)
      : graph_(&graph),
        side_(side),
        palette_(palette),
        parts_(parts),
        colours_(NodeArray<std::uint32_t>::with_ghosts(graph)),
        untold_(graph.visible()) {
    colours_.fill(no_node);
    for_each_node(graph, [&](Node node) { colours_[node] = palette.colour(graph.index(node)); });
    for (Node node = 0; node < graph.linked(); ++node) {
      if (parts[node] != 0) live_.push_back(node);
    }
  }

  NodeArray<std::uint32_t> run() && {
    // Most graphs are done within so many supersteps, and shortcuts would cost more than they save.
    constexpr Count plain_steps = 6;
    Count step = 0;
    active_ = live_;
    Supersteps steps(*graph_, "colouring");
    steps.keep("colour", colours_);
    steps.keep("step", step);
    steps.run([&] {
      paint();
      if (!graph_->comm().any(!active_.empty())) return false;
      if (++step > plain_steps) take_shortcuts();
      return true;
    });
    return std::move(colours_);
  }

 private:
  /// Spreads the colours of the active nodes, least first so that no node is painted twice.
  void paint() {
    std::vector<std::uint64_t> starts(active_.size());
    std::ranges::transform(std::exchange(active_, {}), starts.begin(),
                           [&](Node node) { return pack(colours_[node], node); });
    sort_unique(starts);
    const Adjacency& lists = graph_->adjacency(side_);
    std::vector<Node> ghosts;
    std::vector<Node> queue;
    for (const std::uint64_t start : starts) {
      const std::uint32_t colour = high_half(start);
      if (colours_[low_half(start)] != colour) continue;
      const std::uint32_t part = parts_[low_half(start)];
      queue.assign(1, low_half(start));
      for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const Node next : lists.neighbours(queue[at])) {
          if (colours_[next] <= colour || parts_[next] != part) continue;
          colours_[next] = colour;
          if (next < graph_->owned()) {
            queue.push_back(next);
          } else if (untold_.claim<Access::exclusive>(next)) {
            ghosts.push_back(next);
          }
        }
      }
    }
    for (const Node ghost : ghosts) untold_.reset(ghost);
    send_to_owners<std::uint32_t>(
        *graph_, side_, ghosts, [&](Node ghost) { return colours_[ghost]; },
        [&](Node node, std::uint32_t colour) { offer(node, colour); });
  }

  void take_shortcuts() {
    std::vector<std::uint32_t> ancestors(live_.size());
    parallel_for(live_.size(),
                 [&](std::size_t at) { ancestors[at] = palette_.index(colours_[live_[at]]); });
    const std::vector<std::uint32_t> answers = fetch_values(*graph_, colours_, ancestors);
    for (std::size_t at = 0; at < live_.size(); ++at) offer(live_[at], answers[at]);
  }

  void offer(Node node, std::uint32_t colour) {
    if (colour >= colours_[node]) return;
    colours_[node] = colour;
    active_.push_back(node);
  }

  const Graph* graph_;
  Side side_;
  Palette palette_;
  const std::uint32_t* parts_;
  NodeArray<std::uint32_t> colours_;  ///< a ghost has the least that this rank has sent it
  Bitmap untold_;
  std::vector<Node> live_;
  std::vector<Node> active_;
};

}  // namespace

NodeArray<std::uint32_t> least_ancestors(const Graph& graph, Side side, const Palette& palette,
                                         NodeArray<std::uint32_t>& parts) {
  graph.halo().share(graph.comm(), graph.halo().links(side), parts.data());
  return Painter(graph, side, palette, parts.data()).run();
}

}  // namespace sixhop
