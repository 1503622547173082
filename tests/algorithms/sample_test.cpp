#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

using SampleJob = CommandTest;

TEST_F(SampleJob, AnInducedSubgraphMissesMostEdgesUntilItIsScaled) {
  const Json result = summary(
      "sample gen:gnm,n=5151,edges=30906 --size 1500 --design star,induced -o out")["result"];
  EXPECT_NEAR(result["star"]["true_mean_degree"], 12, 1e-9);
  EXPECT_NEAR(result["star"]["mean_degree"], 12, 0.3);
  const double raw = result["induced"]["raw_mean_degree"];
  EXPECT_NEAR(raw, 3.5, 0.25);
  EXPECT_NEAR(result["induced"]["mean_degree"], raw * 5150 / 1499, 1e-9);
  EXPECT_EQ(std::lround(raw * 1500 / 2), column("out/induced-edges.tsv", "source").size());
  EXPECT_TRUE(near(numbers("out/star-degrees.tsv", "corrected"),
                   numbers("out/star-degrees.tsv", "truth"), 0.04));
  EXPECT_TRUE(near(numbers("out/induced-degrees.tsv", "corrected"),
                   numbers("out/induced-degrees.tsv", "truth"), 0.15));
}

TEST_F(SampleJob, CorrectedMeansAreUnbiasedAndTheirIntervalsHold) {
  const Json result = summary(
      "sample gen:gnm,n=4000,edges=10000 --size 400 --burn-in 30 --repeat 40 -o out")["result"];
  for (const auto& design : result.items()) {
    const Json& repeats = design.value()["over_repeats"];
    EXPECT_NEAR(repeats["corrected_mean"], design.value()["true_mean_degree"], 0.2) << design.key();
    EXPECT_GE(repeats["intervals_holding_truth"], 0.85) << design.key();
  }
  // An edge leads to a node of degree 1 + 5 on average.
  EXPECT_NEAR(result["reweighted"]["over_repeats"]["raw_mean"], 6, 0.2);
  EXPECT_GT(result["snowball"]["over_repeats"]["raw_mean"], 5.5);
}

TEST_F(SampleJob, AWholeGraphIsExact) {
  write("g.txt", "a b\nb c\nc c\n");
  const Json result = summary("sample g.txt --burn-in 5 --size 30 -o out")["result"];
  for (const char* design : {"star", "induced", "snowball"})
    EXPECT_NEAR(result[design]["mean_degree"], 2, 1e-9) << design;
  EXPECT_EQ(read_text("out/star-edges.tsv"), "source\ttarget\na\tb\nb\tc\nc\tc\n");
  EXPECT_TRUE(refused("sample g.txt --design star,comet", "--design: expected"));
}

TEST_F(SampleJob, GivesTheSameBytesAcrossResumes) {
  expect_same_across_resumes(
      "sample gen:kron,scale=7,degree=4 --size 12 --crawlers 2 --burn-in 2 --repeat 2");
}

}  // namespace
}  // namespace sixhop
