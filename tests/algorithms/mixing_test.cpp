#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

class MixingJob : public CommandTest {
 protected:
  static Json of_cycle(int nodes, const std::string& direction) {
    std::string text;
    for (int node = 0; node < nodes; ++node)
      text += fmt::format("{} {}\n", node, (node + 1) % nodes);
    write("cycle.txt", text);
    return summary("mixing cycle.txt " + direction)["result"];
  }
};

TEST_F(MixingJob, GivesTheWorkedExample) {
  write("g.txt", "1 2\n2 3\n3 1\n3 2\n3 4\n");
  const Json result = summary("mixing g.txt --start 2 --steps 4 -o out")["result"];
  EXPECT_NEAR(result["lambda_star"], 0.707107, 1e-6);
  EXPECT_NEAR(result["mixing_time_estimate"], 13.29, 0.005);
  EXPECT_EQ(result["component_share"], 0.75);
  EXPECT_EQ(result["ergodic"], false);
  EXPECT_TRUE(near(numbers("out/nodes.tsv", "stationary"), {0.2, 0.4, 0.4, 0}, 1e-12));
  EXPECT_TRUE(near(numbers("out/nodes.tsv", "at_last_step"), {0.25, 0.25, 0.5, 0}, 1e-12));
  EXPECT_TRUE(
      near(numbers("out/convergence.tsv", "total_variation"), {0.6, 0.6, 0.4, 0.2, 0.15}, 1e-12));
  EXPECT_TRUE(refused("mixing g.txt --start 4", "outside the largest strong component"));
}

TEST_F(MixingJob, APeriodicChainDoesNotMix) {
  const Json even = of_cycle(6, "--undirected");
  EXPECT_EQ(even["period"], 2);
  EXPECT_EQ(even["mixing_time_estimate"], nullptr);
  EXPECT_NEAR(even["lazy"]["lambda_star"], 0.75, 1e-9);
  EXPECT_NEAR(of_cycle(7, "--undirected")["lambda_star"], 0.900969, 1e-6);
  EXPECT_EQ(of_cycle(5, "--directed")["period"], 5);
}

TEST_F(MixingJob, CopesWithTheSmallestChains) {
  EXPECT_EQ(of_cycle(1, "--directed")["lambda_star"], 0);
  EXPECT_EQ(of_cycle(2, "--directed")["lazy"]["mixing_time_estimate"], 0);
  write("g.txt", "1 2\n");
  EXPECT_EQ(summary("mixing g.txt --directed -o out")["result"]["period"], nullptr);
}

TEST_F(MixingJob, GivesTheKarateClubsFigureAcrossResumes) {
  bring("examples/karate.tsv");
  const Json whole = summary("mixing karate.tsv -o whole")["result"];
  const Json parts = stepwise_summary("mixing karate.tsv -o parts")["result"];
  EXPECT_NEAR(whole["lambda_star"], 0.867728, 1e-6);
  EXPECT_NEAR(parts["lambda_star"], whole["lambda_star"], 1e-10);
  EXPECT_TRUE(near(numbers("parts/convergence.tsv", "total_variation"),
                   numbers("whole/convergence.tsv", "total_variation"), 1e-12));
}

}  // namespace
}  // namespace sixhop
