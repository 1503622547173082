#pragma once

#include <unordered_map>

#include "sixhop/engine/mailbox.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Collective: `each(offer)` calls `offer(global index, value)` on one thread. Each value is
/// combined into `totals` on the owner of its index, and a rank sends one for each index.
template <class Combiner, class Each>
void combine_at_owners(const Graph& graph, NodeArray<typename Combiner::Total>& totals, Each each) {
  using Total = Combiner::Total;
  const auto merge = [](Total& total, Total value) { total = Combiner::combine(total, value); };
  std::unordered_map<Index, Total> abroad;
  each([&](Index index, Total value) {
    const std::optional<Node> node = graph.find(index);
    merge(node ? totals[*node] : abroad.try_emplace(index, Combiner::identity).first->second,
          value);
  });
  Mailbox<Total> mailbox(graph);
  for (const auto& [index, value] : abroad) mailbox.post(index, value);
  mailbox.deliver([&](Node node, Total value) { merge(totals[node], value); });
}

}  // namespace sixhop
