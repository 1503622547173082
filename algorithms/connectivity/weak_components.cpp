

#include <atomic>

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/algorithms/connectivity/forest.hpp"
#include "sixhop/algorithms/connectivity/local_sets.hpp"
#include "sixhop/algorithms/distances/reach.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/mailbox.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// Each node points to one of its component with no greater index. In the end all point to the
/// least.
class Hooking {
 public:
  explicit Hooking(const Graph& graph) : graph_(&graph), parent_(Labels::with_ghosts(graph)) {}

  Labels run() && {
    Supersteps steps(*graph_, "components");
    steps.keep("parent", parent_);
    steps.keep("core", core_);
    bool fresh = false;
    bool joined = false;
    steps.run([&] {
      if (core_ == no_node) {
        find_core();
        fresh = true;
        return true;
      }
      if (!joined && !fresh) flatten();
      if (!std::exchange(joined, true)) join_locally();
      return hook();
    });
    flatten();
    return std::move(parent_);
  }

 private:
  void find_core() {
    constexpr Count most_hops = 12;
    const Bitmap found = reach(*graph_, largest_hub(*graph_), most_hops).nodes;
    Node first = 0;
    while (first < graph_->owned() && !found.test(graph_->node_at(first))) ++first;
    core_ = graph_->comm().min(first < graph_->owned()
                                   ? static_cast<std::uint32_t>(graph_->indices().begin + first)
                                   : no_node);
    for_each_node(*graph_, [&, core = core_](Node node) {
      parent_[node] = found.test(node) ? core : own_index(node);
    });
  }

  /// Hooks what this rank can by itself, and lists the rest in `links_`.
  void join_locally() {
    const Graph& graph = *graph_;
    LocalSets sets(graph, parent_, core_);
    PerThread<std::vector<std::uint64_t>> links;
    parallel_ranges(graph.linked(), default_grain, [&](Range nodes) {
      std::uint32_t* const parent = parent_.data();
      const auto first = static_cast<std::uint32_t>(graph.indices().begin);
      for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
        if (sets.is_root(node)) continue;
        const std::uint32_t least = parent[sets.root(node)];
        if (parent[node] == first + graph.position(node)) parent[node] = least;
        if (parent[node] != least) add_link(links.mine(), parent[node], least);
      }
    });
    graph.halo().share(graph.comm(), graph.halo().all, parent_.data());
    parallel_for(graph.visible() - graph.owned(), [&](std::size_t at) {
      const auto ghost = static_cast<Node>(graph.owned() + at);
      if (!sets.is_root(ghost)) add_link(links.mine(), parent_[ghost], parent_[sets.root(ghost)]);
    });
    links_ = links.joined();
  }

  static void add_link(std::vector<std::uint64_t>& links, std::uint32_t left, std::uint32_t right) {
    const std::uint64_t link = pack(std::max(left, right), std::min(left, right));
    if (left != right && (links.empty() || links.back() != link)) links.push_back(link);
  }

  /// Hangs each root under the least one that it has a link to. Returns whether there was any.
  bool hook() {
    std::vector<std::uint32_t> ends;
    sort_unique(links_);
    for (const std::uint64_t link : std::exchange(links_, {})) {
      ends.insert(ends.end(), {high_half(link), low_half(link)});
    }
    to_roots(ends);
    for (std::size_t at = 0; at < ends.size(); at += 2) add_link(links_, ends[at], ends[at + 1]);
    if (!graph_->comm().any(!links_.empty())) return false;
    sort_unique(links_);

    Mailbox<std::uint32_t> offers(*graph_);
    for (std::size_t at = 0; at < links_.size(); ++at) {
      if (at > 0 && high_half(links_[at]) == high_half(links_[at - 1])) continue;
      offers.post(high_half(links_[at]), low_half(links_[at]));
    }
    std::vector<Node> hooked;
    offers.deliver([&](Node root, std::uint32_t offer) {
      if (parent_[root] == own_index(root)) hooked.push_back(root);
      parent_[root] = std::min(parent_[root], offer);
    });
    jump(std::move(hooked));
    return true;
  }

  /// Points `nodes` at their roots. Each round doubles how far they point, so chains among them
  /// take logarithmic time.
  void jump(std::vector<Node> nodes) {
    while (graph_->comm().any(!nodes.empty())) {
      std::vector<std::uint32_t> asked(nodes.size());
      parallel_for(nodes.size(), [&](std::size_t at) { asked[at] = parent_[nodes[at]]; });
      const std::vector<std::uint32_t> answers = fetch_values(*graph_, parent_, asked);
      std::size_t kept = 0;
      for (std::size_t at = 0; at < answers.size(); ++at) {
        parent_[nodes[at]] = answers[at];
        if (answers[at] != asked[at]) nodes[kept++] = nodes[at];
      }
      nodes.resize(kept);
    }
  }

  /// Points every node at its root.
  void flatten() {
    const std::uint32_t old_core = core_;
    to_roots({&core_, 1});
    PerThread<std::vector<Node>> others;
    parallel_ranges(graph_->linked(), default_grain, [&](Range nodes) {
      std::uint32_t* const parents = parent_.data();
      const std::uint32_t core = core_;
      // The last parent that was found to hang under the core. Neighbouring nodes often share it.
      std::uint32_t under_core = old_core;
      for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
        const std::uint32_t parent = parents[node];
        if (parent == core) continue;
        if (parent != under_core && parent != old_core) {
          if (parent == own_index(node)) continue;
          const std::optional<Node> above = graph_->find(parent);
          if (!above || std::atomic_ref(parents[*above]).load(std::memory_order_relaxed) != core) {
            others.mine().push_back(node);
            continue;
          }
          under_core = parent;
        }
        std::atomic_ref(parents[node]).store(core, std::memory_order_relaxed);
      }
    });
    jump(others.joined());
  }

  void to_roots(std::span<std::uint32_t> indices) const {
    find_roots(
        graph_->comm(), graph_->partition(),
        [&](std::size_t position) { return parent_[graph_->node_at(position)]; }, indices);
  }

  [[nodiscard]] std::uint32_t own_index(Node node) const {
    return static_cast<std::uint32_t>(graph_->index(node));
  }

  const Graph* graph_;
  Labels parent_;
  /// The root of the tree that holds the hub. Edges within that tree need no look.
  std::uint32_t core_ = no_node;
  /// Pairs of indices whose trees must be joined. They can be found again from `parent_`.
  std::vector<std::uint64_t> links_;
};

}  // namespace

Labels weak_components(const Graph& graph) {
  graph.require_memory("finding components", 12, 12);
  return Hooking(graph).run();
}

}  // namespace sixhop
