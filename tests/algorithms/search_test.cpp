#include "sixhop/algorithms/search/attrition.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

bool holds(const Estimate& figure, double truth) {
  return figure.low <= truth && truth <= figure.high;
}

TEST(Attrition, IntervalsHoldTheTrueMeanAndSurvivalRate) {
  std::array<int, 3> held{};
  for (unsigned seed = 0; seed < 200; ++seed) {
    Random random(seed, 0);
    Histogram arrivals;
    for (int chain = 0; chain < 1000; ++chain) {
      const Count length = 1 + random.below(11);
      if (random.unit() < std::pow(0.8, length)) ++arrivals[length];
    }
    const Attrition inferred = infer_attrition(arrivals, 1000);
    EXPECT_LT(inferred.raw_mean.high, 6);
    held[0] += holds(correct_for_attrition(arrivals, 0.8).corrected_mean, 6) ? 1 : 0;
    held[1] += holds(inferred.corrected_mean, 6) ? 1 : 0;
    held[2] += holds(inferred.survival, 0.8) ? 1 : 0;
  }
  EXPECT_GE(std::ranges::min(held), 180);
  EXPECT_LE(std::ranges::max(held), 198);
}

using SearchJob = CommandTest;

TEST_F(SearchJob, GreedyRoutingOnALatticeTakesShortestPaths) {
  const Json result =
      summary("search gen:kleinberg,side=12,r=100 --target 0 --chains 200 -o out")["result"];
  EXPECT_EQ(result["completed"], 200);
  EXPECT_EQ(result["mean_stretch"], 1);
  std::vector<double> blocks;
  for (const double starter : numbers("out/chains.tsv", "starter"))
    blocks.push_back(std::fmod(starter, 12) + std::floor(starter / 12));
  EXPECT_EQ(numbers("out/chains.tsv", "length"), blocks);
  EXPECT_EQ(numbers("out/funnels.tsv", "neighbour"), (std::vector<double>{1, 12}));
}

TEST_F(SearchJob, EachRoutingGetsStuckWhereItShould) {
  write("g.txt", "t a\na b\nb c\nb hub\nhub x\nhub y\n");
  write("n.csv", "id,lat,lon\nt,0,179\na,0,-179\nb,0,-170\nc,0,170\nhub,0,-160\nx,0,-150\ny,,\n");
  const auto outcomes = [](const std::string& options) {
    summary("search g.txt --undirected --nodes n.csv --target t --chains 100 -o out --overwrite " +
            options);
    std::map<std::string, std::string> by_starter;
    const std::vector<std::string> ends = column("out/chains.tsv", "outcome");
    for (std::size_t row = 0; const std::string& starter : column("out/chains.tsv", "starter"))
      by_starter[starter] = ends[row++];
    std::string initials;
    for (const auto& entry : by_starter) initials += entry.second[0];
    return initials;
  };
  EXPECT_EQ(outcomes("--coordinates lat,lon --metric geographic"), "ccsccc");
  EXPECT_EQ(outcomes("--routing degree"), "cssccc");
  EXPECT_EQ(outcomes("--routing random --max-steps 1"), "cttttt");
}

TEST_F(SearchJob, TheCorrectionRecoversTheMeanWithoutDropout) {
  const std::string job = "search gen:kleinberg,side=40 --chains 3000 ";
  const double truth = summary(job)["result"]["mean_length"];
  const Json thinned = summary(job + "--dropout 0.1")["result"];
  EXPECT_LT(thinned["mean_length_ci95"][1], truth);
  EXPECT_LT(thinned["corrected_mean_length_ci95"][0], truth);
  EXPECT_GT(thinned["corrected_mean_length_ci95"][1], truth);
}

TEST_F(SearchJob, KleinbergsLinksFallOffAsAskedFor) {
  const Json graph = summary("info gen:kleinberg,side=100,r=3 --directed")["graph"];
  // A link to a lattice neighbour is a repeat. Away from the border that has a chance of 6 / pi^2.
  EXPECT_NEAR(graph["repeats_merged"], 6080, 250);
  EXPECT_EQ(graph["edges"].get<int>() + graph["repeats_merged"].get<int>(), 4 * 9900 + 10000);
}

TEST_F(SearchJob, GivesTheSameBytesAcrossResumes) {
  for (const std::string routing : {"greedy", "degree", "random"}) {
    expect_same_across_resumes(
        "search gen:kleinberg,side=8 --chains 40 --targets 2 --max-steps 12 --dropout 0.05 "
        "--routing " +
        routing);
  }
}

TEST_F(SearchJob, AttritionReadsAUsersOwnTable) {
  for (const char* text :
       {"Milgram\nlength;chains\n1;2\n2;1\n", "1\n2\n1\n", "n,Length\n2,1\n1,2\n"}) {
    write("l.csv", text);
    const Json result =
        summary("attrition --lengths l.csv --starters 8 -o out --overwrite")["result"];
    EXPECT_NEAR(result["survival"], 0.5, 1e-12) << text;
    EXPECT_NEAR(result["corrected_mean_length"], 1.5, 1e-12) << text;
  }
  EXPECT_TRUE(refused("attrition --lengths l.csv --starters 2", "which is more"));
  write("l.csv", "length,count\nn/a,3\n2,1\n");
  EXPECT_TRUE(refused("attrition --lengths l.csv --starters 8", "l.csv:2: expected a length"));
  write("l.csv", "3\n2.5\n");
  EXPECT_TRUE(refused("attrition --lengths l.csv --starters 8", "l.csv:2: expected a length"));
}

}  // namespace
}  // namespace sixhop
