#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

using Generators = CommandTest;

TEST_F(Generators, ASeedGivesOneGraphOnAnyRanks) {
  for (const std::string graph : {"gen:kron,scale=9", "gen:gnm,n=1e3,edges=4e3 --directed"}) {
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

TEST_F(Generators, RefuseWhatCannotBeMade) {
  EXPECT_TRUE(refused("info gen:gnm,n=10,edges=46", "room for 45 edges"));
  EXPECT_TRUE(refused("info gen:gnm,n=10", "edges is missing"));
  EXPECT_TRUE(refused("info gen:grid,size=3", "does not fit gen:grid,side=N"));
  EXPECT_TRUE(refused("info gen:tree", "no such model"));
  EXPECT_TRUE(refused("info gen:kron,scale=40", "at most 31"));
}

}  // namespace
}  // namespace sixhop
