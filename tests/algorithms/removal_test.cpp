#include <numeric>

#include "sixhop/algorithms/connectivity/removal_study.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

std::vector<Count> component_sizes(const PlainGraph& graph, std::vector<bool> gone) {
  std::vector<Count> sizes;
  for (std::size_t start = 0; start < graph.size(); ++start) {
    if (gone[start]) continue;
    gone[start] = true;
    std::vector<std::size_t> found{start};
    for (std::size_t at = 0; at < found.size(); ++at) {
      for (const auto& arc : graph.out[found[at]]) {
        if (!gone[arc.first]) found.push_back(arc.first);
        gone[arc.first] = true;
      }
    }
    sizes.push_back(found.size());
  }
  return sizes;
}

/// Deletes the nodes one by one, and counts everything afresh each time.
std::vector<RemovalPoint> brute_force(const PlainGraph& given, const Ties& ties, bool adaptive) {
  PlainGraph graph = given.simple();
  for (std::size_t node = 0; node < given.size(); ++node) {
    if (given.out[node].contains(node)) graph.add(node, node);
  }
  const PlainGraph whole = graph;
  std::vector<bool> gone(graph.size());
  std::vector<std::size_t> left(graph.size());
  std::ranges::iota(left, 0);
  std::vector<RemovalPoint> points;
  Count deleted = 0;
  while (!left.empty()) {
    const std::vector<Count> sizes = component_sizes(graph, gone);
    points.push_back({deleted, std::ranges::max(sizes), sizes.size()});
    const std::size_t next = std::ranges::max(left, {}, [&](std::size_t node) {
      const auto& arcs = (adaptive ? graph : whole).out[node];
      return std::pair(arcs.size() + arcs.count(node), ~ties(node));
    });
    deleted += graph.out[next].size();
    for (const auto& arc : std::exchange(graph.out[next], {})) graph.out[arc.first].erase(next);
    gone[next] = true;
    std::erase(left, next);
  }
  points.push_back({deleted, 0, 0});
  return points;
}

std::vector<RemovalPoint> all_points(const RemovalCurves& curves) {
  return world().concatenate(std::vector(curves.points.begin(), curves.points.end()));
}

TEST(Removal, CurvesEqualBruteForceOnRandomGraphs) {
  for (unsigned seed = 0; seed < 26; ++seed) {
    const PlainGraph plain = random_graph(seed, 200);
    Runtime runtime(world());
    const Graph graph = plain.build(runtime);
    const Ties ties = seed % 3 == 0 ? Ties() : Ties(graph, seed);
    const RemovalCurves curves =
        removal_curves(graph, {by_degree(), by_adaptive_degree()}, ties, max_nodes);
    std::vector<RemovalPoint> expected;
    for (const bool adaptive : {false, true}) {
      const std::vector<RemovalPoint> points = brute_force(plain, ties, adaptive);
      expected.append_range(points);
      double largest = 0;
      for (const RemovalPoint& point : std::span(points).subspan(1))
        largest += static_cast<double>(point[1]);
      EXPECT_DOUBLE_EQ(curves.robustness[adaptive ? 1 : 0], largest / std::pow(plain.size(), 2));
    }
    EXPECT_EQ(all_points(curves), expected) << seed;
  }
}

TEST(Removal, ChosenPointsOfALargeGraphEqualBruteForce) {
  constexpr std::size_t steps = 7;
  const PlainGraph plain = random_graph(12, 200000);
  Runtime runtime(world());
  const Graph graph = plain.build(runtime);
  const RemovalOrder by_index = [](const Graph& given, const Underlying&, const Ties&) {
    return NodeArray<double>(given);
  };
  const std::vector<RemovalPoint> points =
      all_points(removal_curves(graph, {by_index}, Ties(), steps));
  for (std::size_t step = 0; step < steps; step += 2) {
    std::vector<bool> gone(plain.size());
    std::fill_n(gone.begin(), step * plain.size() / steps, true);
    const std::vector<Count> sizes = component_sizes(plain, gone);
    EXPECT_EQ(points.at(step)[1], std::ranges::max(sizes));
    EXPECT_EQ(points.at(step)[2], sizes.size());
  }
}

using RemovalJob = CommandTest;

TEST_F(RemovalJob, GivesTheKarateClubsRobustness) {
  bring("examples/karate.tsv");
  const Json result = summary("removal karate.tsv --by degree,adaptive-degree --ties id")["result"];
  EXPECT_DOUBLE_EQ(result["robustness"]["degree"], 164.0 / 1156);
  EXPECT_DOUBLE_EQ(result["robustness"]["adaptive-degree"], 157.0 / 1156);
}

TEST_F(RemovalJob, EveryOrderTakesTheHighestFirst) {
  write("g.txt", "1 2 1\n2 3 5\n3 4 5\n4 5 1\n");
  write("n.csv", "id;calls\n1;-2\n2;0,5\n3;7,25\n4;\n");
  summary(
      "removal g.txt --undirected --weight 3 --nodes n.csv --by column:Calls,strength,pagerank "
      "--ties id -o out");
  EXPECT_TRUE(
      has_text(read_text("out/removal.tsv"),
               "order\tremoved\tedges_deleted\tlargest\tcomponents\n"
               "column:Calls\t0\t0\t5\t1\ncolumn:Calls\t1\t2\t2\t2\ncolumn:Calls\t2\t3\t2\t2\n"
               "column:Calls\t3\t3\t2\t1\ncolumn:Calls\t4\t4\t1\t1\ncolumn:Calls\t5\t4\t0\t0\n"
               "strength\t0\t0\t5\t1\nstrength\t1\t2\t2\t2\n"));
  EXPECT_TRUE(has_text(read_text("out/removal.tsv"), "pagerank\t1\t2\t2\t2\n"));
  write("g.txt", "1 2\n1 3\n1 4\n5 6\n6 7\n7 5\n");
  summary("removal g.txt --by core,degree --points all -o out --overwrite");
  const std::vector<double> largest = numbers("out/removal.tsv", "largest");
  EXPECT_EQ(largest.at(3), 4);
  EXPECT_EQ(largest.at(9), 3);
}

TEST_F(RemovalJob, RefusesOrdersThatItCannotMake) {
  write("g.txt", "1 2\n");
  write("n.csv", "id,town\n1,Gyor\n");
  EXPECT_TRUE(refused("removal g.txt --by age", "--by: expected degree"));
  EXPECT_TRUE(refused("removal g.txt --by strength", "give --weight"));
  EXPECT_TRUE(refused("removal g.txt --by pagerank", "--directed or --undirected"));
  EXPECT_TRUE(refused("removal g.txt --by column:age --nodes n.csv", "it has 'town'"));
  EXPECT_TRUE(
      refused("removal g.txt --by column:town --nodes n.csv", "of node '1': 'Gyor' is not"));
}

TEST_F(RemovalJob, AnyColumnNameCanBePlotted) {
  write("g.txt", "1 2\n");
  write("n.csv", "id,<b>#u&\xff\n1,3\n2,4\n");
  summary("removal g.txt --nodes n.csv --by column:<b>#u&\xff -o out");
  EXPECT_TRUE(has_text(read_text("out/removal.svg"), "&#x3c;&#x62;&#x3e;&#x23;&#x75;&#x26;"));
}

TEST_F(RemovalJob, GivesTheSameBytesAcrossResumes) {
  expect_same_across_resumes(
      "removal gen:kron,scale=7,degree=4 --directed --by adaptive-degree,random,core --points 50");
}

}  // namespace
}  // namespace sixhop
