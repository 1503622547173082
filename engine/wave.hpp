#pragma once

#include <optional>
#include <type_traits>

#include "sixhop/engine/frontier.hpp"
#include "sixhop/engine/inbox.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/signal_kernels.hpp"
#include "sixhop/engine/sweep.hpp"

namespace sixhop {

/// Supersteps in which only active nodes send, and only nodes that hear something wake.
///
/// Each step either pushes from the active nodes, at a cost in proportion to their arcs, or has
/// the others pull, whichever is cheaper (Beamer, Asanovic and Patterson 2012). Pushed messages
/// combine in no fixed order, so a floating-point `Sum` belongs in a `Sweep`.
template <class Combiner>
class Wave {
 public:
  using Message = Combiner::Message;
  using Total = Combiner::Total;

  /// Collective. Messages leave a node on `side`: `Side::in` sends them against the arcs.
  explicit Wave(const Graph& graph, Side side = Side::out)
      : graph_(&graph),
        side_(side),
        frontier_(graph, side),
        inbox_(graph.visible()),
        touched_(graph.visible()),
        pusher_(graph, side),
        most_threads_(graph.comm().max(thread_count())) {}

  /// Collective: adds the node with this global index, which must not be active yet.
  void activate(Index index) {
    if (const std::optional<Node> node = graph_->find(index)) start(*node);
    frontier_.recount();
  }

  /// Collective: adds the nodes for which `chosen(node)` holds, which must not be active yet.
  template <class Chosen>
  void activate_if(Chosen chosen) {
    for (Node node = 0; node < graph_->owned(); ++node) {
      if (chosen(node)) start(node);
    }
    frontier_.recount();
  }

  /// Collective: how many nodes of the whole graph are active.
  [[nodiscard]] Count active() { return frontier_.total().nodes; }
  /// Collective: whether no node is active or waiting.
  [[nodiscard]] bool finished() { return !frontier_.any_work(); }

  /// Collective: lets only the nodes with the least `priority(node)` send in the next step. The
  /// others wait until a later call chooses them.
  template <class Priority>
  void prefer_least(Priority priority) {
    frontier_.prefer_least(priority);
  }

  /// Collective, for `Signal`: calls `receive(node)` on the nodes that hear it for the first time.
  /// Those for which it returns true are active in the next step.
  template <class Receive>
  void step(Receive receive) {
    step([](Node) { return Signal{}; }, [&](Node node, Signal) { return receive(node); });
  }

  /// Collective: each active node with an edge sends `send(node)`; `receive(node, total)` returns
  /// whether a node that heard something is active in the next step.
  template <class Send, class Receive>
  void step(Send send, Receive receive) {
    step(send, Unweighted{}, receive);
  }

  /// As above, but a message arrives as `along(message, weight of the arc)`.
  template <class Send, class Along, class Receive>
  void step(Send send, Along along, Receive receive) {
    const Load load = frontier_.total();
    spent_ += load;
    const bool pulls = pull_is_cheaper(load);
    if constexpr (is_signal) {
      if (pulls || is_dense(load)) return frontier_.advance(spread_signal(pulls, receive));
    } else {
      if (pulls) return frontier_.advance(pull(send, along, receive));
    }
    frontier_.advance(push(send, along, receive));
  }

  /// For `Signal`: the owned nodes that have had it. The bits of ghosts mean nothing.
  [[nodiscard]] Bitmap heard() && { return std::move(inbox_.heard()); }

  /// A node's state as checkpoints hold it: 1 if it is yet to send, plus 2 if it has had a signal.
  [[nodiscard]] std::uint8_t flags(Node node) {
    bool heard = false;
    if constexpr (is_signal) heard = inbox_.heard().test(node);
    return static_cast<std::uint8_t>((frontier_.has_work(node) ? 1 : 0) | (heard ? 2 : 0));
  }

  /// Collective: replaces the state of every node by `flags[node]`.
  void restore(const NodeArray<std::uint8_t>& flags) {
    frontier_.clear();
    inbox_ = Inbox<Combiner>(graph_->visible());
    pusher_ = SignalPusher(*graph_, side_);
    activate_if([&](Node node) { return (flags[node] & 1) != 0; });
    if constexpr (is_signal) {
      Load spent;
      for (Node node = 0; node < graph_->owned(); ++node) {
        if (flags[node] != 2) continue;
        inbox_.heard().set(node);
        spent += frontier_.load_of(node);
      }
      spent_ = graph_->comm().sum(spent);
    }
  }

 private:
  static constexpr bool is_signal = std::is_same_v<Combiner, Signal>;

  void start(Node node) {
    if constexpr (is_signal) inbox_.heard().set(node);
    frontier_.activate(node);
  }

  [[nodiscard]] bool pull_is_cheaper(const Load& load) const {
    const Count all_arcs = graph_->arc_count();
    if constexpr (!is_signal) return load.arcs > (all_arcs + graph_->node_count()) / 2;
    // A node that pulls a signal stops at its first active neighbour.
    const Count linked = graph_->node_count() - graph_->facts().isolated;
    const auto nodes = static_cast<double>(linked - std::min(linked, spent_.nodes));
    const auto arcs = static_cast<double>(all_arcs - std::min(all_arcs, spent_.arcs));
    const auto pushed = static_cast<double>(load.arcs);
    const double probes = std::min(arcs, nodes * (arcs + pushed) / std::max(pushed, 1.0));
    const Count scanned = graph_->comm().size() > 1 ? linked : linked / 16;
    return probes + 6 * nodes + static_cast<double>(scanned) < 3 * pushed;
  }

  /// Whether the arcs outnumber the words of the bitmaps that a `SignalPusher` goes through.
  [[nodiscard]] bool is_dense(const Load& load) const {
    return load.arcs > graph_->node_count() / 64 * (most_threads_ + 1) * graph_->comm().size();
  }

  template <class Send, class Along, class Receive>
  Load push(Send& send, Along& along, Receive& receive) {
    const std::span<const Node> senders = frontier_.active().list().nodes();
    touched_.truncate(0);
    share_work(senders.size(), frontier_.local().arcs, [&](auto access, Range range) {
      scatter<access>(senders.subspan(range.begin, range.size()), send, along);
      return Nothing{};
    });
    if (graph_->comm().size() > 1) forward_to_owners();

    const std::span<const Node> woken = touched_.nodes();
    NodeList& next = frontier_.next().start_list();
    return share_work(woken.size(), woken.size() * 4, [&](auto access, Range range) {
      NodeList::Adder<access> adder(next);
      Load load;
      for (const Node node : woken.subspan(range.begin, range.size())) {
        if (!receive(node, inbox_.template take<access>(node))) continue;
        adder.add(node);
        load += frontier_.load_of(node);
      }
      return load;
    });
  }

  template <Access access, class Send, class Along>
  void scatter(std::span<const Node> senders, Send& send, Along& along) {
    constexpr bool weighted = !std::is_same_v<Along, Unweighted>;
    const Adjacency& lists = graph_->adjacency(side_);
    const Count* const offsets = lists.offsets.data();
    const Node* const targets = lists.targets.data();
    const double* const weights = weighted ? graph_->weights(side_).data() : nullptr;
    NodeList::Adder<access> touched(touched_);
    // Messages wait in a block while their inboxes are fetched, however short the lists are.
    std::array<Node, 128> receivers;
    std::array<Total, receivers.size()> arrivals;
    std::size_t waiting = 0;
    const auto deliver = [&](std::size_t count) {
      for (std::size_t at = 0; at < count; ++at) {
        if (inbox_.template offer<access>(receivers[at], arrivals[at])) touched.add(receivers[at]);
      }
    };
    for (std::size_t at = 0; at < senders.size(); ++at) {
      lists.prefetch_ahead(senders, at);
      if (weighted && at + 16 < senders.size())
        __builtin_prefetch(weights + offsets[senders[at + 8]]);
      const Count end = offsets[senders[at] + 1];
      Count arc = offsets[senders[at]];
      if (arc == end) continue;
      const Message message = send(senders[at]);
      for (; arc < end; ++arc) {
        Total arrival = message;
        if constexpr (weighted) arrival = along(message, weights[arc]);
        if constexpr (is_signal) {
          if (inbox_.template offer<access>(targets[arc], arrival)) touched.add(targets[arc]);
        } else {
          inbox_.prefetch(receivers[waiting] = targets[arc]);
          arrivals[waiting] = arrival;
          if (++waiting == receivers.size()) deliver(std::exchange(waiting, 0));
        }
      }
    }
    deliver(waiting);
  }

  /// Moves what ghosts have heard to their owners, leaving only owned nodes in `touched_`.
  void forward_to_owners() {
    const auto ghosts =
        std::ranges::partition(touched_.nodes(), [&](Node node) { return node < graph_->owned(); });
    touched_.truncate(touched_.size() - ghosts.size());
    send_to_owners<Total>(
        *graph_, side_, ghosts,
        [&](Node ghost) { return inbox_.template take<Access::exclusive>(ghost); },
        [&](Node node, Total total) {
          if (inbox_.template offer<Access::exclusive>(node, total)) touched_.push_back(node);
        });
  }

  template <class Send, class Along, class Receive>
  Load pull(Send& send, Along& along, Receive& receive) {
    constexpr auto silence = static_cast<Message>(Combiner::identity);
    if (!sweep_) sweep_.emplace(*graph_, side_);
    const Bitmap& active = frontier_.active().bits();
    Bitmap& next = frontier_.next().start_bits();
    PerThread<Load> loads;
    const auto speak = [&](Node node) -> Message {
      return active.test(node) && frontier_.load_of(node).arcs > 0 ? send(node) : silence;
    };
    // A sweep gives each thread whole words of a bitmap.
    const auto listen = [&](Node node, Total total) {
      if (!inbox_.template offer<Access::exclusive>(node, total)) return;
      if (!receive(node, inbox_.template take<Access::exclusive>(node))) return;
      next.set(node);
      loads.mine() += frontier_.load_of(node);
    };
    if constexpr (std::is_same_v<Along, Unweighted>) {
      sweep_->step(speak, listen);
    } else {
      const auto carry = [&](Message message, double weight) -> Total {
        return message == silence ? Combiner::identity : along(message, weight);
      };
      sweep_->step(speak, carry, listen);
    }
    Load load;
    loads.each([&](const Load& part) { load += part; });
    return load;
  }

  template <class Receive>
  Load spread_signal(bool pulls, Receive& receive) {
    Bitmap& heard = inbox_.heard();
    Bitmap& next = frontier_.next().start_bits();
    if (pulls) {
      show_to_ghosts(*graph_, opposite(side_), frontier_.active().bits());
    } else {
      pusher_.push(frontier_.active().list().nodes(), heard, next);
    }
    const Bitmap* const active = pulls ? &frontier_.active().bits() : nullptr;
    const Adjacency& senders = graph_->adjacency(opposite(side_));
    const Adjacency::Runs runs(senders, graph_->linked());
    return parallel_sum_tasks(runs.size(), [&](std::size_t run) {
      const Range nodes = runs[run];
      if (pulls) pull_signals(senders, *active, heard, nodes, next);
      Load load;
      for (std::size_t at = divide_up(nodes.begin, 64); at * 64 < nodes.end; ++at) {
        heard.word(at) |= next.word(at);
        for_each_bit(next.word(at), at * 64, [&](std::size_t node) {
          if (receive(static_cast<Node>(node), Signal{})) {
            load += frontier_.load_of(static_cast<Node>(node));
          } else {
            next.reset(node);
          }
        });
      }
      return load;
    });
  }

  const Graph* graph_;
  Side side_;
  Frontier frontier_;
  Inbox<Combiner> inbox_;
  NodeList touched_;
  SignalPusher pusher_;
  std::size_t most_threads_;
  Load spent_;  ///< all that has been active so far, on all ranks
  std::optional<std::conditional_t<is_signal, Nothing, Sweep<Combiner>>> sweep_;
};

}  // namespace sixhop
