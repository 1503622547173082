#include "sixhop/algorithms/communities/communities.hpp"
#include "sixhop/algorithms/communities/whole_weights.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// The commonest of `heard`, or the least of those. `guess` is tried first.
std::uint32_t commonest(std::span<std::uint32_t> heard, std::uint32_t guess) {
  const auto times = [&](std::uint32_t label) {
    std::uint32_t count = 0;
    for (const std::uint32_t one : heard) count += one == label ? 1 : 0;
    return count;
  };
  if (heard.size() <= 2) return heard.empty() ? guess : std::min(heard.front(), heard.back());
  for (const std::uint32_t likely : {guess, heard[heard.size() / 2]}) {
    if (times(likely) > heard.size() / 2) return likely;
  }
  std::uint64_t best = 0;
  if (heard.size() <= 24) {
    for (const std::uint32_t label : heard) best = std::max(best, pack(times(label), ~label));
    return ~low_half(best);
  }
  sort_numbers(heard);
  std::uint32_t run = 0;
  std::uint32_t last = 0;
  for (const std::uint32_t label : heard) {
    run = (run & (std::exchange(last, label) == label ? ~0U : 0)) + 1;
    best = std::max(best, pack(run, ~label));
  }
  return ~low_half(best);
}

class Propagator {
 public:
  explicit Propagator(const Graph& graph)
      : graph_(&graph),
        labels_(with_ghosts(graph, singletons(graph))),
        next_(graph),
        changed_(graph.visible()),
        waking_(graph.visible()) {
    if (graph.directed()) sides_.push_back(Side::in);
  }

  Propagation run(Count most_iterations) && {
    Count iterations = 0;
    Count changed_arcs = graph_->arc_count() + 1;
    Supersteps steps(*graph_, "labels");
    steps.keep("label", labels_);
    steps.keep("iterations", iterations);
    if (most_iterations == 0) return {std::move(labels_)};
    steps.run([&] {
      const bool is_sparse = changed_arcs < graph_->arc_count() / 8;
      if (is_sparse) {
        wake_neighbours();
      } else {
        graph_->halo().share(graph_->comm(), graph_->halo().all, labels_.data());
      }
      changed_arcs = graph_->comm().sum(step(is_sparse));
      steps.set_progress(static_cast<double>(++iterations) / static_cast<double>(most_iterations));
      return changed_arcs > 0 && iterations < most_iterations;
    });
    return {std::move(labels_), iterations, changed_arcs == 0};
  }

 private:
  void wake_neighbours() {
    waking_.clear();
    for (const Side side : sides_) {
      mark_neighbours(*graph_, side, changed_, changed_arcs_, waking_);
      show_to_ghosts(*graph_, side, changed_, labels_.data());
    }
  }

  Count step(bool is_sparse) {
    const Adjacency::Runs runs(graph_->adjacency(Side::out), graph_->linked());
    changed_.clear();
    changed_arcs_ = parallel_sum_tasks(runs.size(), [&](std::size_t run) {
      return with_best_instructions([&] { return choose(runs[run], is_sparse); });
    });
    parallel_tasks(runs.size(), [&](std::size_t run) {
      changed_.for_each(runs[run], [&](std::size_t node) { labels_[node] = next_[node]; });
    });
    return changed_arcs_;
  }

  Count choose(Range nodes, bool is_sparse) {
    const std::uint32_t* const labels = labels_.data();
    const std::size_t ahead = is_sparse ? 16 : 128;
    Buffer<std::uint32_t>& scratch = scratch_.mine();
    Count changed_arcs = 0;
    for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
      if (is_sparse && !waking_.test(node)) continue;
      std::size_t size = 0;
      for (const Side side : sides_) size += graph_->adjacency(side).degree(node);
      scratch.fit(size);
      std::uint32_t* next = scratch.data();
      for (const Side side : sides_) {
        for (const Node& other : graph_->adjacency(side).neighbours(node)) {
          __builtin_prefetch(labels + (&other)[ahead]);
          *next = labels[other];
          next += other != node ? 1 : 0;
        }
      }
      next_[node] = commonest({scratch.data(), next}, labels[node]);
      if (next_[node] == labels[node]) continue;
      changed_.set(node);
      changed_arcs += size;
    }
    return changed_arcs;
  }

  const Graph* graph_;
  std::vector<Side> sides_{Side::out};
  Labels labels_;
  Labels next_;
  Bitmap changed_;
  Bitmap waking_;
  Count changed_arcs_ = 0;  ///< on this rank
  PerThread<Buffer<std::uint32_t>> scratch_;
};

}  // namespace

Propagation propagate_labels(const Graph& graph, Count most_iterations) {
  graph.require_memory("label propagation", 12, 4);
  return Propagator(graph).run(most_iterations);
}

}  // namespace sixhop
