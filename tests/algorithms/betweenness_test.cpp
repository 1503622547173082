#include "sixhop/algorithms/ranking/betweenness.hpp"

#include <cmath>
#include <numeric>

#include "sixhop/engine/random.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

/// From the counts of shortest paths between all pairs, without Brandes' recurrence.
std::vector<double> betweenness_by_pairs(const PlainGraph& graph) {
  const std::size_t size = graph.size();
  std::vector<std::vector<double>> hops;
  std::vector paths(size, std::vector<double>(size));
  for (std::size_t from = 0; from < size; ++from) {
    const std::vector<double>& away = hops.emplace_back(graph.distances_from(from, false));
    std::vector<std::size_t> order(size);
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](std::size_t node) { return away[node]; });
    paths[from][from] = 1;
    for (const std::size_t node : order) {
      for (const auto& arc : graph.out[node])
        paths[from][arc.first] += away[arc.first] == away[node] + 1 ? paths[from][node] : 0;
    }
  }
  std::vector<double> scores(size);
  for (std::size_t pair = 0; pair < size * size; ++pair) {
    const std::size_t from = pair / size;
    const std::size_t to = pair % size;
    for (std::size_t via = 0; via < size && paths[from][to] > 0; ++via) {
      if (via != from && via != to && hops[from][via] + hops[via][to] == hops[from][to])
        scores[via] +=
            paths[from][via] * paths[via][to] / paths[from][to] / (graph.directed ? 1 : 2);
    }
  }
  return scores;
}

TEST(Betweenness, AgreesWithTheDefinitionOnRandomGraphs) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const PlainGraph plain = random_graph(seed, 50);
    Runtime runtime(world());
    const Graph graph = plain.build(runtime);
    EXPECT_TRUE(near(gather(graph, betweenness(graph, max_nodes, 1).scores),
                     betweenness_by_pairs(plain), 1e-9))
        << seed;
  }
}

TEST(Betweenness, CountsMorePathsThanADoubleCan) {
  // A ring of layers, each joined fully to the next: 8^349 paths lead round it.
  constexpr std::size_t layers = 350;
  constexpr std::size_t width = 8;
  PlainGraph plain{decltype(plain.out)(layers * width), true};
  for (std::size_t node = 0; node < plain.size(); ++node) {
    for (std::size_t next = 0; next < width; ++next)
      plain.add(node, (node / width + 1) % layers * width + next);
  }
  Runtime runtime(world());
  const Graph graph = plain.build(runtime);
  const std::vector<double> scores = gather(graph, betweenness(graph, 1, 5).scores);
  const std::size_t first = Permutation(plain.size(), 5)(0) / width;
  for (std::size_t node = 0; node < plain.size(); ++node) {
    const std::size_t hops = (node / width + layers - first) % layers;
    const auto beyond = static_cast<double>(hops == 0 ? 0 : (layers - hops) * width - 1);
    ASSERT_NEAR(scores[node], beyond / width * layers * width, 1e-6) << node;
  }
}

using BetweennessJob = CommandTest;

TEST_F(BetweennessJob, SampledIntervalsMostlyHoldTheExactScore) {
  const std::string command = "betweenness gen:ba,n=150,m=2 --overwrite -o out --sources ";
  const std::string shown = sixhop(command + "75").output;
  EXPECT_TRUE(has_text(shown, "95% interval"));
  EXPECT_FALSE(has_text(shown, "["));
  EXPECT_EQ(summary(command + "all")["result"]["exact"], true);
  const std::vector<double> exact = numbers("out/nodes.tsv", "betweenness");
  EXPECT_EQ(summary(command + "75")["result"]["top"][0]["betweenness_ci95"].size(), 2U);
  const std::vector<double> sampled = numbers("out/nodes.tsv", "betweenness");
  const std::vector<double> margins = numbers("out/nodes.tsv", "margin");
  int held = 0;
  for (std::size_t node = 0; node < 20; ++node)
    held += std::abs(sampled[node] - exact[node]) <= margins[node] ? 1 : 0;
  EXPECT_GE(held, 16);
}

TEST_F(BetweennessJob, FollowsTheBinomialsOnALatticeWhereSourcesGoOneByOne) {
  constexpr long side = 170;
  summary(fmt::format("betweenness gen:grid,side={} --sources 2 --seed 4 -o out", side));
  const std::vector<double> scores = numbers("out/nodes.tsv", "betweenness");
  const auto across = [](long from, long to) { return std::abs(from % side - to % side); };
  const auto down = [](long from, long to) { return std::abs(from / side - to / side); };
  const auto hops = [&](long from, long to) { return across(from, to) + down(from, to); };
  const auto log_paths = [&](long from, long to) {
    return std::lgamma(hops(from, to) + 1) - std::lgamma(across(from, to) + 1) -
           std::lgamma(down(from, to) + 1);
  };
  for (long node = 5; node < side * side; node += 2999) {
    double sum = 0;
    for (const Count turn : {0U, 1U}) {
      const auto from = static_cast<long>(Permutation(side * side, 4)(turn));
      for (long to = 0; to < side * side; ++to) {
        if (to != node && hops(from, node) + hops(node, to) == hops(from, to))
          sum += std::exp(log_paths(from, node) + log_paths(node, to) - log_paths(from, to));
      }
    }
    const double expected = sum * side * side / 4;
    EXPECT_NEAR(scores[static_cast<std::size_t>(node)], expected, 1e-9 * expected) << node;
  }
}

TEST_F(BetweennessJob, GivesTheSameBytesAcrossResumes) {
  expect_same_across_resumes("betweenness gen:kron,scale=11,degree=8 --directed --sources 40");
}

}  // namespace
}  // namespace sixhop
