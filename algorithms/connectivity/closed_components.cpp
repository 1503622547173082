#include "sixhop/algorithms/connectivity/closed_components.hpp"

namespace sixhop {
namespace {

class Tarjan {
 public:
  Tarjan(const Graph& graph, std::uint32_t* parts, Labels& labels)
      : graph_(&graph), parts_(parts), labels_(&labels), places_(graph) {}

  void from(Node start) {
    const std::uint32_t part = parts_[start];
    if (part == 0 || places_[start] != unseen) return;
    const Adjacency& lists = graph_->adjacency(Side::out);
    enter(start);
    while (!path_.empty()) {
      Step& step = path_.back();
      if (step.arcs_tried == lists.degree(step.node)) {
        leave();
        continue;
      }
      const Node next = lists.neighbours(step.node)[step.arcs_tried++];
      if (parts_[next] != part) continue;
      if (next >= graph_->owned() || places_[next] == leads_away) {
        give_up();
      } else if (places_[next] == unseen) {
        enter(next);
      } else {
        step.lowest = std::min(step.lowest, places_[next]);
      }
    }
  }

 private:
  static constexpr std::uint32_t unseen = 0;
  static constexpr std::uint32_t leads_away = no_node;

  struct Step {
    Node node;
    std::uint32_t arcs_tried;
    std::uint32_t lowest;  ///< the least place that it is known to reach
  };

  void enter(Node node) {
    open_.push_back(node);
    places_[node] = static_cast<std::uint32_t>(open_.size());
    path_.push_back({node, 0, places_[node]});
  }

  void leave() {
    const Step step = path_.back();
    path_.pop_back();
    if (step.lowest < places_[step.node]) {
      path_.back().lowest = std::min(path_.back().lowest, step.lowest);
      return;
    }
    const auto label = static_cast<std::uint32_t>(graph_->index(step.node));
    for (; open_.size() >= step.lowest; open_.pop_back()) {
      parts_[open_.back()] = 0;
      (*labels_)[open_.back()] = label;
    }
  }

  /// Every open node has a path to the end of the search, and so to the ghost that it met.
  void give_up() {
    for (const Node node : open_) places_[node] = leads_away;
    open_.clear();
    path_.clear();
  }

  const Graph* graph_;
  std::uint32_t* parts_;
  Labels* labels_;
  NodeArray<std::uint32_t> places_;  ///< in `open_`, from 1
  std::vector<Node> open_;           ///< seen, and in no component yet
  std::vector<Step> path_;
};

}  // namespace

void settle_closed_components(const Graph& graph, NodeArray<std::uint32_t>& parts, Labels& labels) {
  Tarjan search(graph, parts.data(), labels);
  for (Node node = 0; node < graph.linked(); ++node) search.from(node);
}

}  // namespace sixhop
