#include "sixhop/algorithms/communities/communities.hpp"

#include <cmath>
#include <numeric>

#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

using LabelList = std::vector<std::uint32_t>;

LabelList labels_by_counting(const PlainGraph& graph, int iterations) {
  LabelList labels(graph.size());
  std::ranges::iota(labels, 0);
  for (; iterations > 0; --iterations) {
    std::vector<std::map<std::uint32_t, int>> heard(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
      for (const auto& [other, weight] : graph.out[node]) {
        if (other == node) continue;
        ++heard[node][labels[other]];
        ++heard[other][labels[node]];
      }
    }
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (heard[node].empty()) continue;
      labels[node] =
          std::ranges::max_element(heard[node], {}, [](auto entry) { return entry.second; })->first;
    }
  }
  return labels;
}

double defined_modularity(const PlainGraph& graph, const LabelList& labels) {
  double total = 0;
  double inside = 0;
  std::map<std::uint32_t, double> strengths;
  for (std::size_t node = 0; node < graph.size(); ++node) {
    for (const auto& [other, weight] : graph.out[node]) {
      const double ends = other == node ? 2 * weight : weight;
      total += ends;
      strengths[labels[node]] += ends;
      inside += labels[node] == labels[other] ? ends : 0;
    }
  }
  for (const auto& entry : strengths) inside -= entry.second * entry.second / total;
  return inside / total;
}

TEST(Communities, LabelsAgreeWithCounting) {
  for (unsigned seed = 0; seed < 25; ++seed) {
    const PlainGraph plain = random_graph(seed, seed == 14 ? 8000 : 300);
    Runtime runtime(world());
    const Graph graph = plain.build(runtime);
    EXPECT_EQ(gather(graph, propagate_labels(graph, 7).labels), labels_by_counting(plain, 7))
        << seed;
  }
}

TEST(Communities, LouvainIsTheSameOnOneRankAndHasTheModularityThatItSays) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    const PlainGraph plain = random_graph(seed);
    if (plain.directed) continue;
    Runtime runtime(world());
    const Graph graph = plain.build(runtime, true);
    const Labels found = louvain(graph);
    const LabelList labels = gather(graph, found);
    for (std::size_t node = 0; node < labels.size(); ++node) {
      ASSERT_LE(labels[node], node);
      ASSERT_EQ(labels[labels[node]], labels[node]);
    }
    if (const double quality = modularity(graph, found); graph.facts().edges > 0) {
      EXPECT_NEAR(quality, defined_modularity(plain, labels), 1e-10) << seed;
      EXPECT_GE(quality, 0) << seed;
    }
    on_first_ranks(1, [&](const Comm& alone) {
      Runtime own(alone);
      const Graph whole = plain.build(own, true);
      EXPECT_EQ(gather(whole, louvain(whole)), labels) << seed;
    });
  }
}

using CommunitiesJob = CommandTest;

TEST_F(CommunitiesJob, FollowsWeightsAndJoinsAnArcWithItsReverse) {
  write("g.txt", "a b 3\nb a 3\nb c 4\nc d 6\nd a 4\ne e 1\n");
  const Json result = summary("communities g.txt --weight 3 -o out")["result"];
  EXPECT_EQ(column("out/nodes.tsv", "community"),
            (std::vector<std::string>{"a", "a", "c", "c", "e"}));
  EXPECT_EQ(result["count"], 3);
  EXPECT_NEAR(result["modularity"], 13.0 / 21 - (20 * 20 * 2 + 2 * 2) / 42.0 / 42, 1e-12);
  EXPECT_EQ(summary("communities g.txt --weight 3 --resolution 0.1")["result"]["count"], 2);
}

TEST_F(CommunitiesJob, HasNoModularityWithoutEdges) {
  const Json result = summary("communities gen:gnp,n=3,p=0")["result"];
  EXPECT_EQ(result["count"], 3);
  EXPECT_TRUE(result["modularity"].is_null());
}

TEST_F(CommunitiesJob, GivesTheSameBytesAcrossResumes) {
  expect_same_across_resumes("communities gen:ws,n=90,k=4,p=0.1");
  expect_same_across_resumes("communities gen:kron,scale=8,degree=3 --directed --method labels");
}

using DrawJob = CommandTest;

TEST_F(DrawJob, ShowsTheInnermostCoreOrANeighbourhoodAndKeepsTextsAsText) {
  write("g.txt", "a b\nb c\nc a\nc d\nd <e>&\n<e>& f\nf g\n");
  EXPECT_EQ(summary("draw g.txt --undirected --max-nodes 3 -o core")["result"]["edges"], 3);
  const Json around = summary("draw g.txt --directed --around f --hops 2 -o near")["result"];
  EXPECT_EQ(around["shows"], "The 4 nodes within 2 hops of f");
  EXPECT_TRUE(has_text(read_text("near/graph.svg"), ">&lt;e&gt;&amp;</text>"));
  EXPECT_EQ(sixhop("draw g.txt --directed --around f --hops 2 -o alone", 1).status, 0);
  EXPECT_EQ(read_text("alone/graph.svg"), read_text("near/graph.svg"));
  EXPECT_TRUE(refused("draw g.txt --directed", "give -o DIR"));
  EXPECT_TRUE(refused("draw g.txt --directed --colour age -o out", "no column 'age'"));
}

}  // namespace
}  // namespace sixhop
