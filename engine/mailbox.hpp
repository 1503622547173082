#pragma once

#include <utility>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/engine/program_state.hpp"

namespace sixhop {

/// Messages to any node, whether a neighbour or not. `Message` is plain data, or any type that
/// Boost.Serialization takes; to be kept in a checkpoint it must be the latter too.
template <class Message>
class Mailbox {
 public:
  explicit Mailbox(const Graph& graph) : graph_(&graph) { clear(); }

  /// Any thread may post.
  void post(Index to, Message message) {
    posted_.mine()[graph_->partition().owner(to)].push_back(
        {static_cast<std::uint32_t>(to), std::move(message)});
  }

  /// Collective: how many messages wait on all ranks.
  [[nodiscard]] Count waiting() {
    Count count = 0;
    posted_.each([&](const Piles& piles) {
      for (const Pile& pile : piles) count += pile.size();
    });
    return graph_->comm().sum(count);
  }

  /// Collective: calls `receive(node, message)` on the owners, on one thread and in no fixed order.
  /// What it posts waits for the next delivery. Messages travel in rounds of bounded size.
  template <class Receive>
  void deliver(Receive receive) {
    const Comm& comm = graph_->comm();
    PerThread<Piles> sending = std::exchange(posted_, {});
    clear();
    const std::size_t most = divide_up(round_bytes, comm.size() * sizeof(Letter));
    for (bool more = true; more; more = comm.any(more)) {
      more = false;
      Piles outgoing(comm.size());
      sending.each([&](Piles& piles) {
        for (std::size_t peer = 0; peer < comm.size(); ++peer) {
          for (Pile& pile = piles[peer]; !pile.empty() && outgoing[peer].size() < most;) {
            outgoing[peer].push_back(std::move(pile.back()));
            pile.pop_back();
          }
          more |= !piles[peer].empty();
        }
      });
      for (Pile& pile : exchange(std::move(outgoing))) {
        for (Letter& letter : pile) {
          receive(graph_->node_at(letter.to - graph_->indices().begin), letter.message);
        }
      }
    }
  }

  /// The waiting messages as archives, which any rank can `restore`.
  [[nodiscard]] TextList save() {
    TextList archives;
    posted_.each([&](const Piles& piles) {
      for (const Pile& pile : piles) {
        for (std::size_t at = 0; at < pile.size(); at += archive_letters) {
          const std::size_t end = std::min(pile.size(), at + archive_letters);
          archives.push_back(to_archive(Pile(pile.data() + at, pile.data() + end)));
        }
      }
    });
    return archives;
  }

  void restore(const TextList& archives) {
    clear();
    parallel_tasks(archives.size(), [&](std::size_t at) {
      Pile pile;
      from_archive(std::string(archives[at]), pile);
      for (Letter& letter : pile) post(letter.to, std::move(letter.message));
    });
  }

 private:
  struct Letter {
    std::uint32_t to = 0;
    Message message{};

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
      archive & to & message;
    }
  };
  using Pile = std::vector<Letter>;
  using Piles = std::vector<Pile>;  ///< by rank

  static constexpr std::size_t round_bytes = std::size_t{4} << 20;
  static constexpr std::size_t archive_letters = 4096;

  void clear() {
    posted_.each([&](Piles& piles) { piles = Piles(graph_->comm().size()); });
  }

  Piles exchange(Piles piles) const {
    if constexpr (std::is_trivially_copyable_v<Letter>) {
      return graph_->comm().all_to_all(std::move(piles));
    } else {
      std::vector<std::string> archives;
      for (const Pile& pile : piles) archives.push_back(pile.empty() ? "" : to_archive(pile));
      archives = graph_->comm().all_to_all(std::move(archives));
      for (std::size_t peer = 0; peer < piles.size(); ++peer) {
        piles[peer].clear();
        if (!archives[peer].empty()) from_archive(archives[peer], piles[peer]);
      }
      return piles;
    }
  }

  const Graph* graph_;
  PerThread<Piles> posted_;
};

}  // namespace sixhop
