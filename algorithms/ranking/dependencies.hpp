#pragma once

#include <bit>

#include "sixhop/algorithms/ranking/vast.hpp"
#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/lanes.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/node_set.hpp"

namespace sixhop {

/// Of a node's dependencies on the sources so far: their sum, and that of their squares.
using DependencySums = NodeArray<std::array<double, 2>>;

/// Brandes' two passes for a few sources, each in a lane. `Number` counts paths.
template <class Number, std::size_t search_lanes>
class Dependencies {
 public:
  explicit Dependencies(const Graph& graph)
      : graph_(&graph),
        front_(graph.visible()),
        in_front_(graph.visible()),
        seen_(graph.visible()),
        is_listed_(graph.visible()),
        listed_(graph.visible()) {}

  /// Collective: adds to `sums`, unless a count of paths is too large; then it returns false.
  bool add(std::span<const Index> sources, DependencySums& sums) {
    seen_.fill(0);
    std::vector<Level> levels(1, Level(1));
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      const std::optional<Node> node = graph_->find(sources[lane]);
      if (!node) continue;
      levels[0][0].nodes.push_back(*node);
      levels[0][0].masks.push_back(seen_[*node] = static_cast<Mask>(1U << lane));
      levels[0][0].values.push_back(Number{1});
    }
    for (Summary last = summarise(levels.back()); last.lanes != 0;
         last = summarise(levels.back())) {
      if (last.overflows) return false;
      show(levels.back(), Side::in);
      Level next = advance(levels.back(), last);
      hide(levels.back());
      levels.push_back(std::move(next));
    }
    for (; levels.size() > 2; levels.pop_back()) {
      show(levels.back(), Side::out);
      Level& level = levels[levels.size() - 2];
      parallel_tasks(level.size(), [&](std::size_t at) {
        with_best_instructions([&] { retreat(level[at], sums); });
      });
      hide(levels.back());
    }
    return true;
  }

 private:
  using Mask = std::uint8_t;
  using Value = Lanes<Number, search_lanes>;

  /// Some of the nodes at one distance: the lanes in which they are, and a value for each of those.
  /// On the way out that is the count of paths. On the way back it is (1 + dependency) / paths.
  struct Chunk {
    std::vector<Node> nodes;
    std::vector<Mask> masks;
    std::vector<Number> values;
  };
  using Level = std::vector<Chunk>;

  struct Summary {
    Count arcs = 0;
    Mask lanes = 0;
    bool overflows = false;

    Summary& operator+=(const Summary& other) {
      return *this = {arcs + other.arcs, static_cast<Mask>(lanes | other.lanes),
                      overflows || other.overflows};
    }
  };

  [[nodiscard]] Summary summarise(const Level& level) const {
    return graph_->comm().sum(parallel_sum_tasks(level.size(), [&](std::size_t at) {
      Summary part;
      for (const Node node : level[at].nodes) part.arcs += graph_->out_degree(node);
      for (const Mask mask : level[at].masks) part.lanes |= mask;
      if constexpr (std::is_same_v<Number, double>)
        part.overflows =
            std::ranges::any_of(level[at].values, [](double one) { return one > 1e280; });
      return part;
    }));
  }

  /// Lets the nodes that have these in their lists of `side` read their values.
  void show(const Level& level, Side side) {
    parallel_tasks(level.size(), [&](std::size_t part) {
      const Chunk& chunk = level[part];
      const Number* next = chunk.values.data();
      for (std::size_t at = 0; at < chunk.nodes.size(); ++at) {
        __builtin_prefetch(&front_[chunk.nodes[std::min(at + 16, chunk.nodes.size() - 1)]], 1);
        Value& value = front_[chunk.nodes[at]] = {};
        for_each_bit(chunk.masks[at], 0, [&](std::size_t lane) { value[lane] = *next++; });
      }
    });
    for (const Chunk& chunk : level) {
      for (const Node node : chunk.nodes) in_front_.set(node);
    }
    show_to_ghosts(*graph_, side, in_front_, front_.data());
  }

  void hide(const Level& level) {
    for (const Chunk& chunk : level) {
      for (const Node node : chunk.nodes) in_front_.reset(node);
    }
    in_front_.for_each({graph_->owned(), graph_->visible()},
                       [&](std::size_t ghost) { in_front_.reset(ghost); });
  }

  /// Lists the nodes that may be one step beyond `level`.
  void list_candidates(const Level& level, const Summary& summary) {
    listed_.truncate(0);
    if (summary.arcs > graph_->arc_count() / 8) {
      for (Node node = 0; node < graph_->linked(); ++node) {
        if ((summary.lanes & ~seen_[node]) != 0) listed_.push_back(node);
      }
      return;
    }
    const Adjacency& lists = graph_->adjacency(Side::out);
    share_work(level.size(), summary.arcs, [&](auto access, Range chunks) {
      NodeList::Adder<access> adder(listed_);
      for (const Chunk& chunk : std::span(level).subspan(chunks.begin, chunks.size())) {
        for (std::size_t at = 0; at < chunk.nodes.size(); ++at) {
          lists.prefetch_ahead(chunk.nodes, at);
          for (const Node next : lists.neighbours(chunk.nodes[at])) {
            if ((chunk.masks[at] & ~seen_[next]) != 0 && is_listed_.claim<access>(next))
              adder.add(next);
          }
        }
      }
      return 0;
    });
    const auto ghosts =
        std::ranges::partition(listed_.nodes(), [&](Node node) { return node < graph_->owned(); });
    for (const Node ghost : ghosts) is_listed_.reset(ghost);
    listed_.truncate(listed_.size() - ghosts.size());
    send_to_owners<Signal>(
        *graph_, Side::out, ghosts, [](Node) { return Signal{}; },
        [&](Node node, Signal) {
          if (is_listed_.claim<Access::exclusive>(node)) listed_.push_back(node);
        });
    for (const Node node : listed_.nodes()) is_listed_.reset(node);
    sort_numbers(listed_.nodes());
  }

  Level advance(const Level& level, const Summary& summary) {
    list_candidates(level, summary);
    const std::span<const Node> candidates = listed_.nodes();
    Level next(divide_up(candidates.size(), 256));
    parallel_tasks(next.size(), [&](std::size_t part) {
      const Range range = even_part(candidates.size(), part, next.size());
      const std::span<const Node> nodes = candidates.subspan(range.begin, range.size());
      Chunk& chunk = next[part];
      chunk.nodes.reserve(nodes.size());
      chunk.masks.reserve(nodes.size());
      chunk.values.reserve(nodes.size() * search_lanes);
      with_best_instructions([&] {
        pull(nodes, Side::in, [&](std::size_t at, const Value& paths) {
          unsigned mask = 0;
          for (std::size_t lane = 0; lane < search_lanes; ++lane)
            mask |= unsigned{is_positive(paths[lane])} << lane;
          mask &= ~unsigned{seen_[nodes[at]]};
          if (mask == 0) return;
          seen_[nodes[at]] |= chunk.masks.emplace_back(mask);
          chunk.nodes.push_back(nodes[at]);
          for_each_bit(mask, 0, [&](std::size_t lane) { chunk.values.push_back(paths[lane]); });
        });
      });
      chunk = Chunk(chunk);  // A copy has no spare room.
    });
    return next;
  }

  void retreat(Chunk& chunk, DependencySums& sums) {
    Number* next = chunk.values.data();
    pull(chunk.nodes, Side::out, [&](std::size_t at, const Value& beyond) {
      __builtin_prefetch(&sums[chunk.nodes[std::min(at + 16, chunk.nodes.size() - 1)]], 1);
      std::array<double, 2>& sum = sums[chunk.nodes[at]];
      for_each_bit(chunk.masks[at], 0, [&](std::size_t lane) {
        const auto dependency = static_cast<double>(*next * beyond[lane]);
        sum = {sum[0] + dependency, sum[1] + dependency * dependency};
        *next = Number{1 + dependency} / *next;
        ++next;
      });
    });
  }

  /// Calls `take(place in nodes, the sum of what is shown in that node's list)` for each in turn.
  /// The neighbours to read are picked out first, so that their values can be fetched far ahead.
  template <class Take>
  void pull(std::span<const Node> nodes, Side side, Take take) {
    constexpr std::size_t ahead = 32;
    constexpr std::size_t block_nodes = 128;
    const Adjacency& lists = graph_->adjacency(side);
    const std::uint64_t* const shown = in_front_.words();
    const Value* const values = front_.data();
    std::vector<Node>& picks = picks_.mine();
    std::array<std::size_t, block_nodes> ends{};
    for (std::size_t first = 0, end = 0; first < nodes.size(); first = end) {
      std::size_t count = 0;
      for (; end < std::min(nodes.size(), first + block_nodes) && count < 4096; ++end) {
        lists.prefetch_ahead(nodes, end);
        const std::span<const Node> list = lists.neighbours(nodes[end]);
        if (picks.size() < count + list.size() + ahead) picks.resize(count + list.size() + ahead);
        Node* const picked = picks.data();
        for (const Node other : list) {
          picked[count] = other;
          count += shown[other / 64] >> (other % 64) & 1;
        }
        ends[end - first] = count;
      }
      const Node* const picked = picks.data();
      for (std::size_t at = 0; at < ahead; ++at) __builtin_prefetch(values + picked[at]);
      for (std::size_t place = first, at = 0; place < end; ++place) {
        Value sum{};
        for (; at < ends[place - first]; ++at) {
          __builtin_prefetch(values + picked[at + ahead]);
          sum += values[picked[at]];
        }
        take(place, sum);
      }
    }
  }

  const Graph* graph_;
  Buffer<Value> front_;  ///< valid where `in_front_` is set
  Bitmap in_front_;
  Buffer<Mask> seen_;  ///< zero for ghosts
  Bitmap is_listed_;
  NodeList listed_;
  PerThread<std::vector<Node>> picks_;
};

}  // namespace sixhop
