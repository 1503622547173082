#include "sixhop/algorithms/structure/cores.hpp"

#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

/// Straight from the definition: prune to each core in turn.
std::vector<std::uint32_t> cores_by_pruning(PlainGraph graph) {
  std::vector<std::uint32_t> cores(graph.size());
  for (std::uint32_t k = 1;; ++k) {
    for (bool pruned = true; std::exchange(pruned, false);) {
      for (std::size_t node = 0; node < graph.size(); ++node) {
        if (graph.out[node].size() >= k) continue;
        for (const auto& arc : std::exchange(graph.out[node], {}))
          pruned = graph.out[arc.first].erase(node) > 0;
      }
    }
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (!graph.out[node].empty()) cores[node] = k;
    }
    if (std::ranges::max(cores) < k) return cores;
  }
}

void expect_the_defined_cores(const PlainGraph& plain) {
  Runtime runtime(world());
  const Graph graph = plain.build(runtime);
  const Underlying undirected(graph);
  EXPECT_EQ(gather(graph, undirected.to_given(core_numbers(undirected.graph()))),
            cores_by_pruning(plain.simple()));
}

TEST(Cores, AgreeWithTheDefinitionOnRandomGraphs) {
  for (unsigned seed = 0; seed < 36; ++seed) expect_the_defined_cores(random_graph(seed));
}

TEST(Cores, AgreeWithTheDefinitionWhereThreadsShareTheWork) {
  expect_the_defined_cores(random_graph(14, 20000));
}

using CoresJob = CommandTest;

TEST_F(CoresJob, IgnoresLoopsRepeatsAndDirection) {
  write("g.txt", "1 2\n2 1\n2 3\n3 1\n3 4\n4 4\n5 5\n1 2\n");
  EXPECT_EQ(summary("cores g.txt -o out")["result"]["max_core"], 2);
  EXPECT_EQ(numbers("out/nodes.tsv", "core"), (std::vector<double>{2, 2, 2, 1, 0}));
  EXPECT_EQ(read_text("out/cores.tsv"), "core\tnodes\tshell\n0\t5\t1\n1\t4\t1\n2\t3\t3\n");
}

TEST_F(CoresJob, GivesTheSameBytesAcrossResumes) {
  expect_same_across_resumes("cores gen:kron,scale=9,degree=4 --directed");
}

}  // namespace
}  // namespace sixhop
