#include "sixhop/engine/signal_kernels.hpp"

#include <array>

#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/parcel.hpp"

namespace sixhop {
namespace {

/// Nodes take turns to look at a few neighbours each. No branch depends on what they find, so the
/// processor can wait for many cache misses at once.
class Listeners {
 public:
  static constexpr std::size_t capacity = 1024;

  explicit Listeners(const Adjacency& senders) : senders_(&senders) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  void add(std::size_t node) {
    const std::span<const Node> list = senders_->neighbours(static_cast<Node>(node));
    waiting_[size_] = {list.data(), static_cast<Node>(list.size()), static_cast<Node>(node)};
    size_ += list.empty() ? 0U : 1U;
  }

  void listen(const Bitmap& active, Bitmap& hearing) {
    const std::uint64_t* const words = active.words();
    const auto bit = [words](Node node) { return words[node / 64] >> (node % 64); };
    std::size_t found = 0;
    for (std::size_t size = std::exchange(size_, 0), kept = 0; size > 0;
         size = std::exchange(kept, 0)) {
      for (std::size_t at = 0; at < size; ++at) {
        __builtin_prefetch(waiting_[std::min(at + ahead, size - 1)].next, 0, 0);
        const Listener one = waiting_[at];
        const Node last = one.left - 1;
        const std::uint64_t hears =
            (bit(one.next[0]) | bit(one.next[std::min(1U, last)]) |
             bit(one.next[std::min(2U, last)]) | bit(one.next[std::min(3U, last)])) &
            1;
        found_[found] = one.node;
        found += hears;
        waiting_[kept] = {one.next + 4, one.left - 4, one.node};
        kept += static_cast<std::uint64_t>(one.left > 4) & ~hears;
      }
    }
    for (const Node node : std::span(found_).first(found)) hearing.set(node);
  }

 private:
  static constexpr std::size_t ahead = 48;

  struct Listener {
    const Node* next;
    Node left;
    Node node;
  };

  const Adjacency* senders_;
  std::array<Listener, capacity + 64> waiting_;
  std::array<Node, capacity + 65> found_;
  std::size_t size_ = 0;
};

}  // namespace

void pull_signals(const Adjacency& senders, const Bitmap& active, const Bitmap& heard, Range nodes,
                  Bitmap& hearing) {
  with_best_instructions([&] {
    Listeners listeners(senders);
    for (std::size_t at = divide_up(nodes.begin, 64); at * 64 < nodes.end; ++at) {
      for_each_bit(~heard.word(at) & Bitmap::within(at, nodes), at * 64,
                   [&](std::size_t node) { listeners.add(node); });
      if (listeners.size() >= Listeners::capacity) listeners.listen(active, hearing);
    }
    listeners.listen(active, hearing);
  });
}

void SignalPusher::push(std::span<const Node> senders, Bitmap& heard, Bitmap& hearing) {
  const Adjacency& lists = graph_->adjacency(side_);
  marks_.each([&](Bitmap& marks) {
    if (marks.word_count() == 0) marks = Bitmap(graph_->visible());
  });
  const std::size_t grain = divide_up(senders.size(), 64 * thread_count());
  parallel_ranges(senders.size(), grain, [&](Range range) {
    std::uint64_t* const marks = &marks_.mine().word(0);
    for (std::size_t at = range.begin; at < range.end; ++at) {
      lists.prefetch_ahead<2>(senders, at);
      for (const Node node : lists.neighbours(senders[at]))
        marks[node / 64] |= std::uint64_t{1} << (node % 64);
    }
  });
  parallel_ranges(hearing.word_count(), default_grain, [&](Range words) {
    marks_.each([&](const Bitmap& marks) {
      // Marks from earlier steps need no clearing, since their nodes have heard.
      for (std::size_t at = words.begin; at < words.end; ++at) {
        hearing.word(at) |= marks.word(at) & ~heard.word(at);
      }
    });
  });
  if (graph_->comm().size() > 1) tell_owners(heard, hearing);
}

void SignalPusher::tell_owners(Bitmap& heard, Bitmap& hearing) const {
  const Halo::Links& links = graph_->halo().links(side_);
  std::vector<std::string> parcels;
  for (const Halo::Link& link : links) {
    parcels.push_back(Parcel<Signal>::pack_words(link.ghosts.size(), [&](std::size_t offset) {
      return hearing.word_from(link.ghosts.begin + offset);
    }));
  }
  const Range ghosts{graph_->owned(), graph_->visible()};
  for (std::size_t at = ghosts.begin / 64; at * 64 < ghosts.end; ++at) {
    heard.word(at) |= hearing.word(at) & Bitmap::within(at, ghosts);
    hearing.word(at) &= ~Bitmap::within(at, ghosts);
  }
  parcels = graph_->comm().all_to_all(std::move(parcels));
  for (std::size_t peer = 0; peer < links.size(); ++peer) {
    const Node* const mirrored = graph_->halo().mirrored.data() + links[peer].mirrors.begin;
    Parcel<Signal>::unpack(parcels[peer], links[peer].mirrors.size(),
                           [&](std::size_t offset, Signal) { hearing.set(mirrored[offset]); });
  }
  for (std::size_t at = 0; at * 64 < graph_->owned(); ++at) hearing.word(at) &= ~heard.word(at);
}

}  // namespace sixhop
