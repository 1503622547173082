#include <atomic>

#include "sixhop/algorithms/connectivity/components.hpp"
#include "sixhop/engine/mailbox.hpp"

namespace sixhop {

Census take_census(const Graph& graph, const Labels& labels) {
  Census census{NodeArray<std::uint32_t>(graph)};
  Mailbox<std::uint32_t> mailbox(graph);
  parallel_ranges(graph.linked(), default_grain, [&](Range nodes) {
    std::uint32_t label = 0;
    std::uint32_t run = 0;
    const auto count_run = [&] {
      if (run == 0) return;
      if (const std::optional<Node> root = graph.find(label)) {
        std::atomic_ref(census.others[*root]).fetch_add(run, std::memory_order_relaxed);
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
  mailbox.deliver([&](Node root, std::uint32_t run) { census.others[root] += run; });

  // Only components of more than one node show in `others`; the remaining nodes are alone.
  Count alone = graph.node_count();
  for (const auto& [others, count] :
       histogram(graph, [&](Node node) { return census.others[node]; })) {
    if (others == 0) continue;
    census.sizes[others + 1] = count;
    alone -= (others + 1) * count;
  }
  if (alone > 0) census.sizes[1] = alone;
  for (const auto& [size, count] : census.sizes) census.count += count;
  census.largest = census.sizes.rbegin()->first;
  census.largest_label = best_node(graph, [&](Node node) { return census.others[node]; });
  return census;
}

}  // namespace sixhop
