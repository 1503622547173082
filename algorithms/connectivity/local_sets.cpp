#include "sixhop/algorithms/connectivity/local_sets.hpp"

#include <atomic>

namespace sixhop {
namespace {

template <Access access>
class Joiner {
 public:
  Joiner(Node* above, const std::uint32_t* labels, Node owned)
      : above_(above), labels_(labels), owned_(owned) {}

  [[nodiscard]] Node find(Node node) const {
    for (Node parent = above(node); parent != 0; parent = above(node)) {
      const Node grandparent = above(parent - 1);
      if (grandparent == 0) return parent - 1;
      std::atomic_ref(above_[node]).store(grandparent, std::memory_order_relaxed);
      node = grandparent - 1;
    }
    return node;
  }

  /// Returns the root of the joined set. Without other threads, `left` must be a root.
  [[nodiscard]] Node join(Node left, Node right) const {
    if (above(right) == left + 1) return left;
    while (true) {
      if constexpr (access == Access::shared) left = find(left);
      right = find(right);
      if (left == right) return left;
      if (order(right) < order(left)) std::swap(left, right);
      Node none = 0;
      if constexpr (access == Access::exclusive) {
        above_[right] = left + 1;
        return left;
      } else if (std::atomic_ref(above_[right])
                     .compare_exchange_weak(none, left + 1, std::memory_order_relaxed)) {
        return left;
      }
    }
  }

 private:
  [[nodiscard]] Node above(Node node) const {
    return std::atomic_ref(above_[node]).load(std::memory_order_relaxed);
  }
  [[nodiscard]] std::uint64_t order(Node node) const {
    return pack(node < owned_ ? labels_[node] : no_node, node);
  }

  Node* above_;
  const std::uint32_t* labels_;
  Node owned_;
};

/// Takes the edges within `block`, for which a thread needs no atomics, and marks the nodes that
/// have others.
void join_within(const Adjacency& lists, Range block, const std::uint32_t* labels,
                 std::uint32_t core, const Joiner<Access::exclusive> joiner, Bitmap& unfinished) {
  const Count* const offsets = lists.offsets.data();
  const Node* const targets = lists.targets.data();
  for (auto node = static_cast<Node>(block.begin); node < block.end; ++node) {
    if (labels[node] == core) continue;
    Node root = joiner.find(node);
    for (const Node other : std::span(targets + offsets[node], targets + offsets[node + 1])) {
      if (!block.contains(other)) {
        unfinished.set(node);
      } else if (other < node || labels[other] == core) {
        root = joiner.join(root, other);
      }
    }
  }
}

}  // namespace

LocalSets::LocalSets(const Graph& graph, const Labels& labels, std::uint32_t core)
    : above_(graph.visible()) {
  const Node owned = graph.owned();
  const std::size_t block_nodes =
      std::max<std::size_t>(default_grain, std::bit_ceil(graph.linked() / (8 * thread_count())));
  std::vector<const Adjacency*> sides{&graph.adjacency(Side::out)};
  if (graph.directed()) sides.push_back(&graph.adjacency(Side::in));
  Bitmap unfinished(graph.linked());
  parallel_ranges(graph.linked(), block_nodes, [&](Range block) {
    for (const Adjacency* lists : sides)
      join_within(*lists, block, labels.data(), core, {above_.data(), labels.data(), owned},
                  unfinished);
  });

  const Joiner<Access::shared> joiner(above_.data(), labels.data(), owned);
  parallel_ranges(graph.linked(), block_nodes, [&](Range block) {
    for (const Adjacency* lists : sides) {
      unfinished.for_each(block, [&](std::size_t node) {
        auto root = static_cast<Node>(node);
        for (const Node other : lists->neighbours(root)) {
          // The later end takes an edge, unless it is on another rank or is passed over.
          if (other < block.begin ||
              (other >= block.end && (other >= owned || labels[other] == core)))
            root = joiner.join(root, other);
        }
      });
    }
  });
}

}  // namespace sixhop
