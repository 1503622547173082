#pragma once

#include <type_traits>

#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Supersteps in which every node sends. Each node pulls from its neighbours in a fixed order, so
/// even floating-point totals are the same on any rank and thread count.
template <class Combiner>
class Sweep {
 public:
  using Message = typename Combiner::Message;
  using Total = typename Combiner::Total;

  /// Messages leave a node on `side`: `Side::in` sends them against the arcs.
  explicit Sweep(const Graph& graph, Side side = Side::out)
      : graph_(&graph), senders_(opposite(side)), outbox_(graph.visible()) {}

  /// Collective: every node with an edge sends `send(node)`, and then every node gets
  /// `receive(node, total)`. Returns the sum over the whole graph of what `receive` returns.
  template <class Send, class Receive>
  auto step(Send send, Receive receive) {
    return step(send, Unweighted{}, receive);
  }

  /// As above, but a message arrives as `along(message, weight of the arc)`.
  template <class Send, class Along, class Receive>
  auto step(Send send, Along along, Receive receive) {
    Message* const outbox = outbox_.data();
    parallel_for(graph_->linked(),
                 [&](std::size_t node) { outbox[node] = send(static_cast<Node>(node)); });
    graph_->halo().share(graph_->comm(), graph_->halo().links(senders_), outbox);

    const Adjacency::Runs runs(graph_->adjacency(senders_), graph_->owned());
    const bool prefetch =
        outbox_.size() * sizeof(Message) > cached_bytes && graph_->adjacency(senders_).scattered;
    return graph_->comm().sum(parallel_sum_tasks(runs.size(), [&](std::size_t run) {
      return prefetch ? pull<true>(runs[run], along, receive)
                      : pull<false>(runs[run], along, receive);
    }));
  }

 private:
  static constexpr std::size_t cached_bytes = std::size_t{1} << 20;
  static constexpr std::size_t prefetch_arcs = 256;
  static_assert(prefetch_arcs <= Adjacency::padding);

  template <bool prefetch, class Along, class Receive>
  auto pull(Range nodes, Along along, Receive receive) const {
    constexpr bool weighted = !std::is_same_v<Along, Unweighted>;
    const Count* const offsets = graph_->adjacency(senders_).offsets.data();
    const Node* const senders = graph_->adjacency(senders_).targets.data();
    const double* const weights = weighted ? graph_->weights(senders_).data() : nullptr;
    const Message* const outbox = outbox_.data();
    const auto arrival = [=](Count arc) -> Total {
      if constexpr (prefetch) __builtin_prefetch(outbox + senders[arc + prefetch_arcs]);
      if constexpr (weighted) {
        return along(outbox[senders[arc]], weights[arc]);
      } else {
        return outbox[senders[arc]];
      }
    };

    decltype(result_of(receive, Node{}, Total{})) tally{};
    Count arc = offsets[nodes.begin];
    for (std::size_t node = nodes.begin; node < nodes.end; ++node) {
      const Count end = offsets[node + 1];
      Total total = Combiner::identity;
      // Four at a time, so that a long list is not one chain of dependent additions.
      for (; arc + 4 <= end; arc += 4) {
        const Total first = Combiner::combine(arrival(arc), arrival(arc + 1));
        const Total second = Combiner::combine(arrival(arc + 2), arrival(arc + 3));
        total = Combiner::combine(total, Combiner::combine(first, second));
      }
      for (; arc < end; ++arc) total = Combiner::combine(total, arrival(arc));
      tally += result_of(receive, static_cast<Node>(node), total);
    }
    return tally;
  }

  const Graph* graph_;
  Side senders_;
  Buffer<Message> outbox_;
};

}  // namespace sixhop
