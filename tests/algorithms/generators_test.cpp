#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

class Generators : public CommandTest {
 protected:
  /// Pearson's statistic of the degrees below `end` against their `chance`, over its degrees of
  /// freedom.
  template <class Chance>
  static double misfit(const std::string& graph, int first, int end, Chance chance) {
    const double nodes =
        summary("degrees " + graph + " --bootstrap 20 --overwrite -o out")["graph"]["nodes"];
    const std::vector<double> degrees = numbers("out/degrees.tsv", "degree");
    const std::vector<double> counts = numbers("out/degrees.tsv", "nodes");
    double sum = 0;
    for (int degree = first; degree < end; ++degree) {
      const double expected = nodes * chance(degree);
      sum += std::pow(counts.at(static_cast<std::size_t>(std::ranges::find(degrees, degree) -
                                                         degrees.begin())) -
                          expected,
                      2) /
             expected;
    }
    return sum / (end - first);
  }

  static double poisson(double mean, int count) {
    return std::exp(count * std::log(mean) - mean - std::lgamma(count + 1));
  }
};

TEST_F(Generators, ASeedGivesOneGraphOnAnyRanks) {
  for (const std::string graph :
       {"gen:kron,scale=9", "gen:gnm,n=1e3,edges=4e3 --directed", "gen:gnp,n=500,p=0.02",
        "gen:ws,n=500,k=4,p=0.3", "gen:ba,n=900,m=3", "gen:chung-lu,n=500,edges=2e3,gamma=2.5",
        "gen:grid,side=20 --rewire"}) {
    const std::string job = "convert " + graph + " --overwrite --to ";
    EXPECT_EQ(sixhop(job + "one.txt --threads 1", 1).status, 0);
    summary(job + "many.txt");
    summary(job + "other.txt --seed 2");
    EXPECT_EQ(read_text("one.txt"), read_text("many.txt"));
    EXPECT_NE(read_text("one.txt"), read_text("other.txt"));
  }
}

TEST_F(Generators, GiveTheCountsAskedFor) {
  const Json complete = summary("info gen:gnm,n=10,edges=45")["graph"];
  EXPECT_EQ(complete["edges"], 45);
  EXPECT_EQ(complete["self_loops"], 0);
  EXPECT_EQ(summary("info gen:gnm,n=9,edges=72 --directed")["result"]["reciprocity"], 1);
  EXPECT_EQ(summary("info gen:gnm,n=50,edges=0")["result"]["isolated"], 50);
  EXPECT_EQ(summary("info gen:grid,side=7")["graph"]["edges"], 2 * 7 * 6);
  EXPECT_EQ(summary("bfs gen:grid,side=7 --source 0")["result"]["eccentricity"], 12);
}

TEST_F(Generators, KroneckerHasTheExpectedNumberOfIsolatedNodes) {
  // A node with k ones among its 12 bits is an end of a record with about this chance.
  double expected = 0;
  double nodes_with_k = 1;
  for (int k = 0; k <= 12; ++k) {
    expected +=
        nodes_with_k * std::pow(1 - std::pow(0.76, 12 - k) * std::pow(0.24, k), 2 * 16 * 4096);
    nodes_with_k *= (12.0 - k) / (k + 1);
  }
  EXPECT_NEAR(summary("info gen:kron,scale=12,degree=16")["result"]["isolated"], expected, 70);
}

TEST_F(Generators, RandomGraphsHavePoissonDegrees) {
  for (const std::string graph : {"gen:gnp,n=50000,p=1.6e-4", "gen:gnp,n=50001,p=0.8e-4 --directed",
                                  "gen:gnm,n=5e4,edges=2e5"})
    EXPECT_LT(misfit(graph, 1, 20, [](int degree) { return poisson(8, degree); }), 2.3) << graph;
  for (const int nodes : {1, 6, 7})
    EXPECT_EQ(summary(fmt::format("info gen:gnp,n={},p=1", nodes))["graph"]["edges"],
              nodes * (nodes - 1) / 2);
  EXPECT_EQ(summary("info gen:gnp,n=9,p=0")["result"]["isolated"], 9);
}

TEST_F(Generators, SmallWorldsFollowBarratAndWeigt) {
  const std::string graph = "gen:ws,n=50000,k=10,p=0.1";
  EXPECT_NEAR(summary("clustering " + graph)["result"]["average_clustering"], 0.49, 0.01);
  // A node has its own five edges, those of five others that stay, and those that move to it.
  const auto chance = [](int degree) {
    double sum = 0;
    for (int stay = 0; stay <= std::min(5, degree - 5); ++stay) {
      sum += 120 / std::tgamma(stay + 1) / std::tgamma(6 - stay) * std::pow(0.9, stay) *
             std::pow(0.1, 5 - stay) * poisson(0.5, degree - 5 - stay);
    }
    return sum;
  };
  EXPECT_LT(misfit(graph, 7, 15, chance), 3.3);
}

TEST_F(Generators, PreferentialAttachmentFollowsItsLaw) {
  EXPECT_LT(
      misfit("gen:ba,n=50000,m=3", 3, 40, [](double k) { return 24 / (k * (k + 1) * (k + 2)); }),
      1.9);
  for (const int links : {1, 3, 70, 99}) {
    const Json graph = summary(fmt::format("info gen:ba,n=100,m={}", links))["graph"];
    EXPECT_EQ(graph["edges"], (100 - links) * links);
    EXPECT_EQ(graph["self_loops"], 0);
  }
}

TEST_F(Generators, ChungLuHasItsExponent) {
  for (const double gamma : {2.5, 3.0}) {
    const Json found =
        summary(fmt::format("degrees gen:chung-lu,n=1e5,edges=7e5,gamma={} --bootstrap 20", gamma));
    EXPECT_NEAR(found["result"]["power_law"]["alpha"], gamma, 0.1);
    EXPECT_NEAR(found["graph"]["edges"], 7e5, 7e3);
    EXPECT_EQ(found["graph"]["self_loops"], 0);
  }
}

TEST_F(Generators, RewiringKeepsEveryDegreeAndLittleElse) {
  for (const std::string graph :
       {"gen:kron,scale=8,degree=5", "gen:kron,scale=8,degree=5 --directed"}) {
    summary("degrees " + graph + " --overwrite -o given");
    summary("degrees " + graph + " --rewire --overwrite -o rewired");
    for (const std::string name : {"degree", graph.ends_with("directed") ? "in_degree" : "node"})
      EXPECT_EQ(column("rewired/nodes.tsv", name), column("given/nodes.tsv", name));
  }
  // A random 10-regular graph has about 9³ / 6 triangles; the ring has 20,000.
  EXPECT_NEAR(summary("clustering gen:ws,n=2000,k=10,p=0 --rewire")["result"]["triangles"], 121.5,
              40);
  write("g.txt", "ann bo\ncy di\n");
  std::map<std::string, int> matchings;
  for (int seed = 0; seed < 45; ++seed) {
    summary(
        fmt::format("convert g.txt --undirected --rewire --seed {} --to r.txt --overwrite", seed));
    ++matchings[read_text("r.txt")];
  }
  EXPECT_EQ(matchings.size(), 3);
  for (const auto& [text, times] : matchings) EXPECT_NEAR(times, 15, 9) << text;
}

TEST_F(Generators, RefuseWhatCannotBeMade) {
  EXPECT_TRUE(refused("info gen:gnm,n=10,edges=46", "room for 45 edges"));
  EXPECT_TRUE(refused("info gen:gnm,n=10", "edges is missing"));
  EXPECT_TRUE(refused("info gen:grid,size=3", "does not fit gen:grid,side=N"));
  EXPECT_TRUE(refused("info gen:tree", "no such model"));
  EXPECT_TRUE(refused("info gen:kron,scale=40", "at most 31"));
}

}  // namespace
}  // namespace sixhop
