#pragma once

#include <optional>
#include <type_traits>

#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Supersteps in which every node sends. Each node pulls from its neighbours in a fixed order, so
/// even floating-point totals are the same on any rank and thread count.
template <class Combiner>
class Sweep {
 public:
  using Message = Combiner::Message;
  using Total = Combiner::Total;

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
    post(send);
    return deliver(along, receive, [](Node /*begin*/, Node /*end*/) {});
  }

  /// Like `step`, for a `send` that changes nothing, and whose value only `receive` on the same
  /// node changes. Calling the two together saves a pass over memory in each later `relay`.
  template <class Send, class Along, class Receive>
  auto relay(Send send, Along along, Receive receive) {
    if (!next_) {
      post(send);
      next_.emplace(graph_->owned());
    } else if (next_->size() == outbox_.size()) {
      std::swap(*next_, outbox_);
    } else {
      post([next = next_->data()](Node node) { return next[node]; });
    }
    return deliver(along, receive,
                   [send, next = next_->data(), linked = graph_->linked()](Node begin, Node end) {
                     for (Node node = begin; node < std::min(end, linked); ++node)
                       next[node] = send(node);
                   });
  }

  /// What `node` has sent in this step, or zero if it has no edge.
  [[nodiscard]] Message sent(Node node) const { return outbox_[node]; }

 private:
  static constexpr std::size_t cached_bytes = std::size_t{1} << 20;
  static constexpr std::size_t block_nodes = 64;
  static constexpr std::size_t prefetch_arcs = 256;
  static_assert(prefetch_arcs <= Adjacency::padding);

  template <class Send>
  void post(Send send) {
    Message* const outbox = outbox_.data();
    parallel_for(graph_->linked(),
                 [&](std::size_t node) { outbox[node] = send(static_cast<Node>(node)); });
  }

  template <class Along, class Receive, class After>
  auto deliver(Along along, Receive receive, After after) {
    graph_->halo().share(graph_->comm(), graph_->halo().links(senders_), outbox_.data());

    const Adjacency::Runs runs(graph_->adjacency(senders_), graph_->owned());
    const bool prefetch =
        outbox_.size() * sizeof(Message) > cached_bytes && graph_->adjacency(senders_).scattered;
    return graph_->comm().sum(parallel_sum_tasks(runs.size(), [&](std::size_t run) {
      return with_best_instructions([&] {
        return prefetch ? pull<true>(runs[run], along, receive, after)
                        : pull<false>(runs[run], along, receive, after);
      });
    }));
  }

  template <bool prefetch, class Along, class Receive, class After>
  auto pull(Range nodes, Along along, Receive receive, After after) const {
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

    const auto gather = [=](std::size_t node) {
      const Count end = offsets[node + 1];
      Count arc = offsets[node];
      Total total = Combiner::identity;
      // Four at a time, so that a long list is not one chain of dependent additions.
      for (; arc + 4 <= end; arc += 4) {
        const Total first = Combiner::combine(arrival(arc), arrival(arc + 1));
        const Total second = Combiner::combine(arrival(arc + 2), arrival(arc + 3));
        total = Combiner::combine(total, Combiner::combine(first, second));
      }
      for (; arc < end; ++arc) total = Combiner::combine(total, arrival(arc));
      return total;
    };

    using Tally = decltype(result_of(receive, Node{}, Total{}));
    Tally tally{};
    std::array<Total, block_nodes> totals;
    std::array<Tally, block_nodes> results;
    // Short loops over a block of nodes can run on vector instructions.
    for (std::size_t first = nodes.begin; first < nodes.end; first += block_nodes) {
      const auto begin = static_cast<Node>(first);
      const auto end = static_cast<Node>(std::min(first + block_nodes, nodes.end));
      for (Node node = begin; node < end; ++node) totals[node - first] = gather(node);
      for (Node node = begin; node < end; ++node) {
        results[node - first] = result_of(receive, node, totals[node - first]);
      }
      for (Node node = begin; node < end; ++node) tally += results[node - first];
      after(begin, end);
    }
    return tally;
  }

  const Graph* graph_;
  Side senders_;
  Buffer<Message> outbox_;
  std::optional<Buffer<Message>> next_;
};

}  // namespace sixhop
