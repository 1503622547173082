#include "sixhop/algorithms/distances/distances.hpp"

#include <numeric>

#include "sixhop/algorithms/distances/diameter.hpp"
#include "sixhop/algorithms/distances/hyperanf.hpp"
#include "sixhop/algorithms/distances/searches.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

Profile profile_by_dijkstra(const PlainGraph& plain, std::size_t source) {
  Profile profile;
  for (const double distance : plain.distances_from(source, false)) {
    if (distance == infinity) continue;
    const auto hops = static_cast<std::size_t>(distance);
    profile.resize(std::max(profile.size(), hops + 1));
    ++profile[hops];
  }
  return profile;
}

std::vector<Profile> search_first(Searches& searches, std::size_t count) {
  std::vector<Profile> profiles;
  while (profiles.size() < count) {
    std::vector<Index> batch(std::min(searches.batch_size(), count - profiles.size()));
    std::ranges::iota(batch, profiles.size());
    for (const Profile& profile : searches.run(batch)) profiles.push_back(profile);
  }
  return profiles;
}

TEST(Distances, BothKindsOfSearchAndTheDiameterAgreeWithDijkstra) {
  for (unsigned seed = 0; seed < 36; ++seed) {
    const PlainGraph plain = random_graph(seed, seed == 13 ? 900 : 150);
    std::vector<Profile> expected(plain.size());
    for (std::size_t node = 0; node < plain.size(); ++node)
      expected[node] = profile_by_dijkstra(plain, node);
    Runtime runtime(world());
    const Graph graph = plain.build(runtime);
    const std::size_t width = seed == 13 ? 512 : 64U << seed % 3;
    EXPECT_EQ(search_first(*bit_parallel_searches(graph, width), plain.size()), expected) << seed;
    EXPECT_EQ(search_first(*separate_searches(graph), plain.size()), expected) << seed;
    EXPECT_EQ(diameter(graph).hops, std::ranges::max(expected, {}, &Profile::size).size() - 1)
        << seed;
  }
}

TEST(Distances, BothKindsOfSearchAgreeWhereThreadsShareTheWork) {
  for (const unsigned seed : {14U, 17U}) {
    Runtime runtime(world());
    const Graph graph = random_graph(seed, 40000).build(runtime);
    EXPECT_EQ(search_first(*bit_parallel_searches(graph, 512), 300),
              search_first(*separate_searches(graph), 300));
  }
}

TEST(Distances, IntervalsHoldTheExactFiguresAsOftenAsTheySay) {
  Runtime runtime(world());
  const Graph graph = random_graph(17, 3000).build(runtime);
  const HopCurve exact = distances(graph, max_nodes, 1).curve;
  const auto holds = [](const Estimate& guess, const Estimate& truth) {
    return guess.low <= truth.value && truth.value <= guess.high ? 1 : 0;
  };
  std::array<int, 3> held{};
  for (unsigned seed = 0; seed < 200; ++seed) {
    const HopCurve sampled = distances(graph, 128, seed).curve;
    held[0] += holds(*sampled.mean, *exact.mean);
    held[1] += holds(*sampled.effective_diameter, *exact.effective_diameter);
    held[2] += holds(sampled.reachable_pairs, exact.reachable_pairs);
  }
  EXPECT_GE(std::ranges::min(held), 180);
  EXPECT_LE(held[0], 198);
}

TEST(HyperAnf, EstimatesTheCurveAndEachNodesFigures) {
  const PlainGraph plain = random_graph(17, 500);
  Runtime runtime(world());
  const Graph graph = plain.build(runtime);
  const HopCurve exact = distances(graph, max_nodes, 1).curve;
  for (const Count registers : {16U, 64U, 256U}) {
    const Side side = registers == 64 ? Side::in : Side::out;
    const PlainGraph followed = side == Side::in ? plain : plain.reversed();
    const HyperAnf found = hyperanf(graph, {registers, 4096 / registers, 1, side});
    EXPECT_NEAR(found.curve.mean->value / exact.mean->value, 1, 0.02);
    EXPECT_NEAR(found.curve.reachable_pairs.value / exact.reachable_pairs.value, 1, 0.06);
    const std::vector<Surroundings> nodes = gather(graph, found.nodes);
    for (std::size_t node = 0; node < plain.size(); node += 7) {
      const Profile profile = profile_by_dijkstra(followed, node);
      std::array<double, 3> expected{};
      for (std::size_t hops = 1; hops < profile.size(); ++hops) {
        const auto count = static_cast<double>(profile[hops]);
        expected = {expected[0] + (hops <= 2 ? count : 0),
                    expected[1] + count / static_cast<double>(hops),
                    expected[2] + count * static_cast<double>(hops)};
      }
      EXPECT_NEAR(nodes[node][1], expected[0], 0.1 * expected[0]);
      EXPECT_NEAR(nodes[node][surroundings::harmonic], expected[1], 0.1 * expected[1]);
      EXPECT_NEAR(nodes[node][surroundings::total_distance], expected[2], 0.1 * expected[2]);
    }
  }
}

using DistancesJob = CommandTest;

TEST_F(DistancesJob, CountsOrderedReachablePairs) {
  write("g.txt", "1 2\n2 3\n4 5\n");
  const Json result = summary("distances g.txt --undirected -o out")["result"];
  EXPECT_EQ(read_text("out/hops.tsv"), "hops\tpairs\twithin\n1\t6\t0.75\n2\t2\t1\n");
  EXPECT_EQ(read_text("out/eccentricities.tsv"), "eccentricity\tsources\n1\t3\n2\t2\n");
  EXPECT_EQ(result["mean_distance"], 1.25);
  EXPECT_EQ(result["reachable_fraction"], 0.4);
  EXPECT_EQ(result["diameter_exact"], true);
  EXPECT_FALSE(result.contains("mean_distance_ci95"));
  EXPECT_TRUE(refused("distances g.txt", "--directed or --undirected"));
}

TEST_F(DistancesJob, GivesTheKarateClubsFigures) {
  bring("examples/karate.tsv");
  const Json result = summary("distances karate.tsv")["result"];
  EXPECT_NEAR(result["mean_distance"], 2.408200, 1e-6);
  EXPECT_NEAR(result["effective_diameter"], 3.341096, 1e-6);
  const Json sampled = summary("distances karate.tsv --sources 10")["result"];
  EXPECT_EQ(sampled["diameter_exact"], false);
  EXPECT_LT(sampled["mean_distance_ci95"][0], sampled["mean_distance"]);
  EXPECT_EQ(summary("distances karate.tsv --sources 1 --diameter")["result"]["diameter"], 5);
}

TEST_F(DistancesJob, SaysWhatIsUndefined) {
  write("g.txt", "1 1\n");
  for (const std::string method : {"bfs", "hyperanf"}) {
    const Json result =
        summary("distances g.txt --undirected -o out --overwrite --method " + method)["result"];
    EXPECT_EQ(result["mean_distance"], nullptr);
    EXPECT_EQ(result["reachable_fraction_reason"], "there is only one node");
    EXPECT_EQ(result["diameter"], 0);
  }
}

TEST_F(DistancesJob, GivesTheSameBytesAcrossResumes) {
  expect_same_across_resumes("distances gen:kron,scale=11,degree=4 --sources 1100 --diameter");
  expect_same_across_resumes(
      "distances gen:gnm,n=200,edges=700 --directed --sources 50 --diameter");
  expect_same_across_resumes("distances gen:grid,side=12 --sources 70");
  expect_same_across_resumes("distances gen:kron,scale=8,degree=4 --method hyperanf --runs 2");
}

}  // namespace
}  // namespace sixhop
