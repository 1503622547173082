#include "sixhop/algorithms/structure/clustering.hpp"

#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

using ClusteringJob = CommandTest;

/// For each node, the arcs of `arcs` among its neighbours in `simple`.
std::vector<double> arcs_among_neighbours(const PlainGraph& simple, const PlainGraph& arcs) {
  std::vector<double> counts(simple.size());
  for (std::size_t node = 0; node < simple.size(); ++node) {
    for (const auto& one : simple.out[node]) {
      for (const auto& other : arcs.out[one.first])
        counts[node] += other.first != one.first && simple.out[node].contains(other.first) ? 1 : 0;
    }
  }
  return counts;
}

TEST(Triangles, EqualACountOfEachNodesPairs) {
  Runtime runtime(world());
  for (unsigned seed = 0; seed < 24; ++seed) {
    const PlainGraph plain = random_graph(seed, 120);
    const PlainGraph simple = plain.simple();
    const Graph graph = plain.build(runtime);
    const std::vector<double> ends = arcs_among_neighbours(simple, simple);
    for (const bool count_arcs : {false, true}) {
      std::vector<double> local = count_arcs ? arcs_among_neighbours(simple, plain) : ends;
      const Clustering found = clustering(graph, count_arcs);
      const std::vector<Count> triangles = gather(graph, found.at_node);
      for (std::size_t node = 0; node < plain.size(); ++node) {
        const auto degree = static_cast<double>(simple.out[node].size());
        local[node] /= std::max(1.0, degree * (degree - 1));
        ASSERT_EQ(2 * triangles[node], ends[node]) << seed;
      }
      EXPECT_TRUE(near(gather(graph, found.local), local, 1e-15)) << seed;
      EXPECT_NEAR(found.average * static_cast<double>(plain.size()),
                  std::reduce(local.begin(), local.end()), 1e-10);
    }
  }
}

TEST_F(ClusteringJob, KnownFigures) {
  write("g.txt", "1 2\n2 1\n1 3\n3 1\n2 3\n3 2\n1 2\n1 2\n1 2\n1 2\n3 3\n");
  EXPECT_EQ(summary("clustering g.txt --directed -o out")["result"]["triangles"], 1);
  EXPECT_EQ(numbers("out/nodes.tsv", "clustering"), (std::vector<double>{1, 1, 1}));
  bring("examples/karate.tsv");
  const Json karate = summary("clustering karate.tsv")["result"];
  EXPECT_NEAR(karate["average_clustering"], 0.570638, 1e-6);
  EXPECT_NEAR(karate["transitivity"], 0.255682, 1e-6);
  write("g.txt", "1 2\n");
  EXPECT_EQ(summary("clustering g.txt")["result"]["transitivity"], nullptr);
}

// Past 65,536 nodes, triangles are found another way; at a stride of 8,192 their hashes collide.
TEST_F(ClusteringJob, TrianglesFarFromTheHubs) {
  EXPECT_EQ(summary("clustering gen:ws,n=100000,k=6,p=0")["result"]["triangles"], 300000);
  std::string text;
  for (int node = 0; node < 9 * 8192; ++node) {
    for (int other = node + 8192; other < 9 * 8192; other += 8192)
      text += fmt::format("{} {}\n", node, other);
  }
  write("cliques.txt", text);
  const Json found = summary("clustering cliques.txt")["result"];
  EXPECT_EQ(found["triangles"], 84 * 8192);
  EXPECT_EQ(found["average_clustering"], 1);
}

TEST(Triangles, SampledIntervalsHoldTheExactFigures) {
  Runtime runtime(world());
  PlainGraph plain = random_graph(15);
  for (std::size_t node = 0; node + 2 < plain.size(); node += 2) {
    for (std::size_t step = 0; step < 3; ++step) plain.add(node, node + step);
    plain.add(node + 1, node + 2);
  }
  const Graph graph = plain.build(runtime);
  const Clustering exact = clustering(graph);
  const auto holds = [](const Estimate& figure, double value) {
    return figure.low <= value && value <= figure.high ? 1 : 0;
  };
  int held = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const SampledClustering found = sample_clustering(graph, 2000, seed);
    held += holds(found.average, exact.average) +
            holds(found.triangles, static_cast<double>(exact.triangles));
  }
  EXPECT_GE(held, 180);
  EXPECT_LE(held, 198);
}

TEST_F(ClusteringJob, Resumes) {
  for (const std::string options : {"", "--count-arcs", "--wedges 999"})
    expect_same_across_resumes("clustering gen:kron,scale=7 --directed " + options);
}

}  // namespace
}  // namespace sixhop
