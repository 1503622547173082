#pragma once

#include "sixhop/algorithms/walks/stepper.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/mailbox.hpp"

namespace sixhop {

/// Keeps the walkers of one kind, and moves them between ranks.
template <class Kind>
class Walkers : public WalkerPool {
 public:
  Walkers(const Graph& given_graph, const NodeSubset& given_starts, const Kind& kind,
          const WalkOptions& given_options)
      : WalkerPool(given_graph, given_starts, given_options), kind_(&kind) {
    if constexpr (Kind::remembers) indices_ = graph.visible_indices();
    outboxes_.each([&](Outbox& outbox) { outbox.lanes.fill(Piles(graph.comm().size())); });
  }

  void start(Range batch) override {
    first_ = batch.begin;
    here_.clear();
    const Range mine = starts.mine();
    for (Count round = batch.begin - batch.begin % starts.size(); round < batch.end;
         round += starts.size()) {
      for (Count id = std::max(batch.begin, round + mine.begin);
           id < std::min(batch.end, round + mine.end); ++id) {
        here_.push_back({static_cast<std::uint32_t>(id - first_), starts.node(id - round)});
      }
    }
  }

  bool advance(Count steps) override {
    // Walkers that start together would go from rank to rank in one crowd, while the others idle.
    const std::size_t fair_share = graph.comm().sum(here_.size()) / graph.comm().size() + 1024;
    const std::size_t waiting = here_.size() - std::min(here_.size(), fair_share);
    const std::size_t moving = here_.size() - waiting;
    const std::size_t grain = std::min<std::size_t>(4096, divide_up(moving, thread_count()) + 15);
    const Count turns = divide_up(steps, moving + 1);
    parallel_ranges(moving, grain, [&](Range range) {
      with_best_instructions([&] {
        Stepper<Kind> stepper(*this, *kind_, first_, indices_.data(), outboxes_.mine());
        const std::span walkers = std::span(here_).subspan(waiting + range.begin, range.size());
        weighted ? stepper.template run<true>(walkers, turns)
                 : stepper.template run<false>(walkers, turns);
      });
    });
    here_.resize(waiting);
    outboxes_.each([&](Outbox& outbox) {
      here_.append_range(outbox.resting);
      outbox.resting.clear();
    });
    if (graph.comm().size() > 1) exchange();
    return graph.comm().any(!here_.empty());
  }

  KeptMessages kept() override {
    const auto save = [this] {
      Mailbox<Walker> mailbox(graph);
      for (Walker walker : here_) mailbox.post(graph.index(std::exchange(walker.node, 0)), walker);
      return mailbox.save();
    };
    const auto load = [this](const TextList& archives) {
      Mailbox<Walker> mailbox(graph);
      mailbox.restore(archives);
      here_.clear();
      mailbox.deliver(
          [&](Node node, const Walker& walker) { here_.emplace_back(walker).node = node; });
    };
    return {"walkers", save, load};
  }

 private:
  using Walker = Stepper<Kind>::Walker;
  using Outbox = Stepper<Kind>::Outbox;
  using Piles = Stepper<Kind>::Piles;

  void exchange() {
    receive(Lane::by_ghost, [&](std::size_t peer, Node offset) {
      return graph.halo().mirrored[graph.halo().out[peer].mirrors.begin + offset];
    });
    if (options.restart > 0)
      receive(Lane::by_start, [&](std::size_t, Node number) { return starts.node(number); });
    if constexpr (Kind::remembers) {
      receive(Lane::by_index, [&](std::size_t, Node index) {
        return graph.node_at(index - graph.indices().begin);
      });
    }
  }

  template <class NodeOf>
  void receive(Lane lane, NodeOf node_of) {
    const std::size_t ranks = graph.comm().size();
    Piles& piles = outboxes_[0].lanes[lane];
    std::vector<std::span<const std::byte>> sends;
    for (std::size_t peer = 0; peer < ranks; ++peer) {
      for (std::size_t thread = 1; thread < outboxes_.size(); ++thread) {
        std::vector<Walker>& pile = outboxes_[thread].lanes[lane][peer];
        piles[peer].insert(piles[peer].end(), pile.begin(), pile.end());
        pile.clear();
      }
      sends.push_back(std::as_bytes(std::span(piles[peer])));
    }
    arrivals_.resize(ranks);
    graph.comm().all_to_all_bytes(sends, [&](std::size_t peer, std::size_t bytes) {
      arrivals_[peer].resize(bytes / sizeof(Walker));
      return std::as_writable_bytes(std::span(arrivals_[peer]));
    });
    for (std::size_t peer = 0; peer < ranks; ++peer) {
      std::vector<Walker>& arrived = arrivals_[peer];
      parallel_for(arrived.size(),
                   [&](std::size_t at) { arrived[at].node = node_of(peer, arrived[at].node); });
      here_.append_range(arrived);
      piles[peer].clear();
    }
  }

  const Kind* kind_;
  Count first_ = 0;
  Buffer<std::uint32_t> indices_;
  std::vector<Walker> here_;
  PerThread<Outbox> outboxes_;
  Piles arrivals_;
};

}  // namespace sixhop
