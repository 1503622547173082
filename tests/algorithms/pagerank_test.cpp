#include "sixhop/algorithms/ranking/pagerank.hpp"

#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

std::vector<double> power_iteration(const PlainGraph& graph, bool weighted,
                                    const std::vector<double>& teleport, int steps) {
  std::vector<double> rank(graph.size(), 1 / static_cast<double>(graph.size()));
  while (steps-- > 0) {
    std::vector<double> next(graph.size());
    double jumping = 0.15;
    for (std::size_t node = 0; node < graph.size(); ++node) {
      double ways = 0;
      for (const auto& [target, weight] : graph.out[node]) ways += weighted ? weight : 1;
      if (ways == 0) jumping += 0.85 * rank[node];
      for (const auto& [target, weight] : graph.out[node]) {
        if (ways > 0) next[target] += 0.85 * rank[node] * (weighted ? weight : 1) / ways;
      }
    }
    for (std::size_t node = 0; node < graph.size(); ++node)
      rank[node] = next[node] + jumping * teleport[node];
  }
  return rank;
}

TEST(PageRank, AgreesWithPowerIterationOnRandomGraphs) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const PlainGraph plain = random_graph(seed, 120);
    const bool weighted = seed % 3 == 0;
    Runtime runtime(world());
    const Graph graph = plain.build(runtime, weighted);
    std::vector<double> teleport(plain.size(), 1 / static_cast<double>(plain.size()));
    PageRankOptions options{.tolerance = 1e-13, .wide_messages_up_to = seed % 3 == 1 ? 0U : 1000U};
    NodeArray<double> shares(graph);
    if (seed % 7 < 3) {
      std::ranges::fill(teleport, 0);
      teleport.front() += 0.25;
      teleport.back() += 0.75;
      for_each_node(graph, [&](Node node) { shares[node] = 8 * teleport[graph.index(node)]; });
      options.teleport = &shares;
    }
    EXPECT_TRUE(near(gather(graph, pagerank(graph, options).rank),
                     power_iteration(plain, weighted, teleport, 200), 1e-11))
        << seed;
    options.iterations = 3;
    EXPECT_TRUE(near(gather(graph, pagerank(graph, options).rank),
                     power_iteration(plain, weighted, teleport, 3), 1e-7))
        << seed;
  }
}

class PageRankJob : public CommandTest {
 protected:
  static std::vector<double> ranks(const std::string& edges, const std::string& options) {
    write("g.txt", edges);
    summary("pagerank g.txt -o out --overwrite " + options);
    return numbers("out/nodes.tsv", "pagerank");
  }
};

TEST_F(PageRankJob, DanglingNodesFollowTheTeleportVector) {
  EXPECT_TRUE(near(ranks("1 2\n2 3\n", "--directed"), {0.184417, 0.341171, 0.474412}, 1e-6));
  write("to.txt", "2\n");
  EXPECT_TRUE(
      near(ranks("1 2\n2 3\n", "--directed --teleport to.txt"), {0, 0.540541, 0.459459}, 1e-6));
}

TEST_F(PageRankJob, RepeatsCountOnlyWhenAsked) {
  const std::string edges = "1 2\n1 2\n1 3\n2 1\n3 1\n";
  EXPECT_TRUE(near(ranks(edges, "--directed"), {0.486486, 0.256757, 0.256757}, 1e-6));
  EXPECT_TRUE(
      near(ranks(edges, "--directed --weight count"), {0.486486, 0.325676, 0.187838}, 1e-6));
}

TEST_F(PageRankJob, ALoopIsOneWayOut) {
  EXPECT_TRUE(near(ranks("0 1\n1 2\n2 2\n", "--undirected"), {0.219488, 0.398795, 0.381718}, 1e-6));
}

TEST_F(PageRankJob, SaysWhenItDoesNotConverge) {
  EXPECT_TRUE(
      refused("pagerank gen:grid,side=5 --max-iterations 2", "did not converge in 2 steps", 3));
}

TEST_F(PageRankJob, RefusesWhatWouldMakeItWrong) {
  write("g.txt", "1 2 1\n2 3 -1\n");
  EXPECT_TRUE(refused("pagerank g.txt --directed --weight 3", "g.txt:2: the weight"));
  write("to.txt", "1\n9\n");
  EXPECT_TRUE(
      refused("pagerank g.txt --directed --teleport to.txt", "to.txt:2: the graph has no node"));
  EXPECT_TRUE(refused("pagerank g.txt --damping 1.5", "--damping: it must be from 0 to 1"));
}

TEST_F(PageRankJob, GivesTheSameBytesOnAnyRanksAndAcrossResumes) {
  // Enough nodes for four-byte messages.
  const std::string job = "pagerank gen:kron,scale=18,degree=1 --directed --iterations 4 -o ";
  EXPECT_EQ(sixhop(job + "one --threads 1", 1).status, 0);
  EXPECT_EQ(stepwise_summary(job + "many")["run"]["supersteps"], 4);
  EXPECT_TRUE(read_text("one/nodes.tsv") == read_text("many/nodes.tsv"));
}

}  // namespace
}  // namespace sixhop
