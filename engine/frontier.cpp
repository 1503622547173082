#include "sixhop/engine/frontier.hpp"

#include <algorithm>
#include <vector>

namespace sixhop {

Frontier::Frontier(const Graph& graph, Side side)
    : graph_(&graph),
      side_(side),
      arcs_(&graph.adjacency(side)),
      active_(graph.owned(), graph.visible()),
      next_(graph.owned(), graph.visible()) {}

const Load& Frontier::total() {
  if (!total_) total_ = graph_->comm().sum(local_);
  return *total_;
}

void Frontier::advance(const Load& load) {
  std::swap(active_, next_);
  local_ = load;
  recount();
}

void Frontier::clear() {
  next_.start_list().truncate(0);
  waiting_.reset();
  advance({});
}

bool Frontier::any_work() {
  return total().nodes > 0 || (waiting_ && graph_->comm().any(waiting_->pile.size() > 0));
}

NodeList& Frontier::pile_up() {
  if (!waiting_) waiting_.emplace(graph_->owned());
  for (const Node node : active_.list().nodes()) {
    if (waiting_->bits.claim<Access::exclusive>(node)) waiting_->pile.push_back(node);
  }
  return waiting_->pile;
}

// Like rho-stepping (Dong et al. 2021), this needs no scale for the priorities. Taking few nodes
// wastes no work on values that will still improve; taking many pays for the scan of the pile.
double Frontier::choose_limit(absl::FunctionRef<double(Node)> priority) {
  constexpr std::size_t most_samples = 256;
  constexpr std::size_t least_nodes = 64;
  constexpr std::size_t small_step_nodes = 4096;
  constexpr Count arcs_per_waiting_node = 4;

  const std::span<const Node> pile = waiting_->pile.nodes();
  const std::size_t stride = std::max<std::size_t>(pile.size() / most_samples, 32);
  std::vector<std::pair<double, Count>> samples;
  for (std::size_t at = 0; at < pile.size(); at += stride) {
    samples.emplace_back(priority(pile[at]), load_of(pile[at]).arcs);
  }
  std::ranges::sort(samples);
  const std::size_t most_nodes =
      std::max({least_nodes, std::min(pile.size() / 2, small_step_nodes), pile.size() / 4});
  const Count most_arcs = std::max<Count>(4096, pile.size() * arcs_per_waiting_node);
  double limit = infinity;
  Load taken;
  for (const auto& [value, arcs] : samples) {
    taken += {stride, arcs * stride};
    if (taken.nodes < most_nodes && taken.arcs < most_arcs) continue;
    limit = value;
    break;
  }
  return graph_->comm().min(limit);
}

}  // namespace sixhop
