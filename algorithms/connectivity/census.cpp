#include <atomic>

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/engine/mailbox.hpp"

namespace sixhop {

Census take_census(const Graph& graph, const Labels& labels) {
  Census census{NodeArray<std::uint32_t>(graph)};
  Mailbox<std::uint32_t> mailbox(graph);
  PerThread<std::vector<Node>> found;
  const auto add = [&](Node root, std::uint32_t run) {
    if (std::atomic_ref(census.others[root]).fetch_add(run, std::memory_order_relaxed) == 0)
      found.mine().push_back(root);
  };
  parallel_ranges(graph.linked(), default_grain, [&](Range nodes) {
    std::uint32_t label = 0;
    std::uint32_t run = 0;
    const auto count_run = [&] {
      if (run == 0) return;
      if (const std::optional<Node> root = graph.find(label)) {
        add(*root, run);
      } else {
        mailbox.post(label, run);
      }
      run = 0;
    };
    for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
      if (labels[node] == graph.index(node)) continue;
      if (labels[node] != label) count_run();
      label = labels[node];
      ++run;
    }
    count_run();
  });
  mailbox.deliver(add);

  const std::vector<Node> roots = found.joined();
  census.sizes = histogram(graph.comm(), static_cast<Node>(roots.size()),
                           [&](Node at) { return census.others[roots[at]] + Count{1}; });
  Count alone = graph.node_count();
  for (const auto& [size, count] : census.sizes) alone -= size * count;
  if (alone > 0) census.sizes[1] = alone;
  for (const auto& [size, count] : census.sizes) census.count += count;
  census.largest = census.sizes.rbegin()->first;
  Index label = census.largest > 1 ? graph.node_count() : 0;
  for (const Node root : roots) {
    if (census.others[root] + Count{1} == census.largest)
      label = std::min(label, graph.index(root));
  }
  census.largest_label = graph.comm().min(label);
  return census;
}

}  // namespace sixhop
