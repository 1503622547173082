// A few best partners for each node, found in batches that checkpoints can fall between.
#pragma once

#include "sixhop/engine/supersteps.hpp"

namespace sixhop {

template <std::size_t scores>
class Shortlists {
 public:
  /// The global index of the partner plus 1, or 0 for none, and then its scores.
  using Pick = std::array<double, scores + 1>;
  using Picks = std::vector<typename SpreadList<Pick>::Row>;

  /// Collective.
  Shortlists(const Graph& graph, Count length)
      : graph_(&graph), length_(length), picks_(graph.comm(), checked_rows(graph, length)) {}

  /// Collective: calls `pick(nodes)`, which may communicate, on each of some batches of the owned
  /// nodes. It returns what `entry` makes.
  template <class PickFor>
  void fill(std::string name, Count batches, PickFor pick) {
    batches =
        std::clamp<Count>(batches + (picks_.partition().total() >> 22), 1, graph_->node_count());
    Count done = 0;
    Supersteps steps(*graph_, std::move(name));
    steps.keep("picks", picks_);
    steps.keep("batches", done);
    steps.run([&] {
      std::vector<Node> nodes;
      const Count first = (done + batches - graph_->indices().begin % batches) % batches;
      for (Count position = first; position < graph_->owned(); position += batches)
        nodes.push_back(graph_->node_at(position));
      picks_.store(pick(nodes));
      steps.set_progress(static_cast<double>(++done) / static_cast<double>(batches));
      return done < batches;
    });
  }

  /// `place` counts from 0.
  [[nodiscard]] Picks::value_type entry(Index node, Count place, Index partner,
                                        const std::array<double, scores>& figures) const {
    Pick pick{static_cast<double>(partner + 1)};
    std::ranges::copy(figures, pick.begin() + 1);
    return {static_cast<std::uint32_t>(node * length_ + place), pick};
  }

  /// Calls `visit(node, place, partner, scores)` for this rank's part of all picks, in order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t at = 0; at < picks_.size(); ++at) {
      const Count row = picks_.mine().begin + at;
      if (picks_[at][0] == 0) continue;
      visit(static_cast<std::uint32_t>(row / length_), row % length_,
            static_cast<std::uint32_t>(picks_[at][0] - 1), std::span(picks_[at]).subspan(1));
    }
  }

 private:
  static Count checked_rows(const Graph& graph, Count length) {
    if (length > max_nodes / graph.node_count())
      throw bad_input("the lists may have {} rows in all; ask for shorter ones", max_nodes);
    graph.require_memory("the lists", static_cast<double>(length * (2 * sizeof(Pick) + 24)), 0);
    return length * graph.node_count();
  }

  const Graph* graph_;
  Count length_;
  SpreadList<Pick> picks_;
};

}  // namespace sixhop
