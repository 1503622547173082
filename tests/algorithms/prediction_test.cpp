#include <random>

#include "sixhop/algorithms/prediction/pair_scores.hpp"
#include "sixhop/algorithms/statistics/logistic.hpp"
#include "sixhop/algorithms/statistics/roc.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

TEST(Roc, TheAreaIsTheShareOfPairsWonWithTiesAsHalf) {
  std::mt19937 random(3);
  for (const std::size_t size : {std::size_t{2}, std::size_t{9}, std::size_t{1500}}) {
    std::array<std::vector<double>, 2> all;
    Examples mine{1};
    for (std::size_t at = 0; at < size; ++at) {
      const double score = all[at % 2].emplace_back(random() % 7 + at % 2);
      if (random() % world().size() == world().rank()) mine.add({&score, 1}, at % 2 == 1);
    }
    double wins = 0;
    for (const double positive : all[1]) {
      for (const double negative : all[0])
        wins += positive == negative ? 0.5 : static_cast<double>(positive > negative);
    }
    const Roc roc = find_roc(world(), mine.features, mine.outcomes);
    EXPECT_DOUBLE_EQ(roc.auc.value, wins / static_cast<double>(all[0].size() * all[1].size()));
    EXPECT_EQ(roc.false_positive_rates.back() + roc.true_positive_rates.back(), 2);
  }
}

TEST(Logistic, RecoversPlantedOddsAndSurvivesSeparation) {
  std::mt19937 random(4);
  Examples noisy{3};
  Examples separated{3};
  for (std::size_t at = 0; at < 8000; ++at) {
    const std::array row{std::normal_distribution(5e6, 100.0)(random), 7.0,
                         at % 3 == 0 ? std::nan("") : 1.0 * static_cast<double>(at % 5)};
    const bool outcome =
        std::bernoulli_distribution(1 / (1 + std::exp(1 - (row[0] - 5e6) / 50)))(random);
    if (at % world().size() != world().rank()) continue;
    noisy.add(row, outcome);
    separated.add(row, row[0] > 5e6);
  }
  const Logistic model(world(), noisy);
  EXPECT_TRUE(
      near({model.coefficient(0), model.coefficient(1), model.coefficient(2)}, {2, 0, 0}, 0.12));
  EXPECT_NEAR(model.probability(std::array{5e6 + 50, 7.0, 2.0}), 0.5, 0.03);
  EXPECT_GT(Logistic(world(), separated).probability(std::array{5e6 + 50, 7.0, 2.0}), 0.99);
}

TEST(PairScores, AgreeWithSets) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const PlainGraph plain = random_graph(seed, 60).simple();
    Runtime runtime(world());
    const Graph graph = plain.build(runtime);
    std::vector<NodePair> pairs;
    for (std::size_t at = 0; at < graph.owned() * plain.size(); ++at) {
      const NodePair pair{static_cast<Node>(at / plain.size()),
                          static_cast<std::uint32_t>(at % plain.size())};
      if (graph.index(pair.node) != pair.other) pairs.push_back(pair);
    }
    const std::vector<PairScores> scores = PairScorer(graph).score(pairs);
    for (std::size_t at = 0; at < pairs.size(); ++at) {
      auto either = plain.out[pairs[at].other];
      std::vector<double> expected(3);
      for (const auto& arc : plain.out[graph.index(pairs[at].node)]) {
        if (either.insert(arc).second) continue;
        expected[0] += 1;
        expected[2] += 1 / std::log(plain.out[arc.first].size());
      }
      expected[1] = either.empty() ? 0 : expected[0] / static_cast<double>(either.size());
      EXPECT_TRUE(near({scores[at].begin(), scores[at].end()}, expected, 1e-12));
    }
  }
}

class PredictionJobs : public CommandTest {
 protected:
  /// Thirds of a ring, each with a class. Every seventh node has none.
  static void write_classes(const std::string& file, int changed = -1) {
    std::string text = "id,kind,size\n";
    for (int node = 0; node < 90; ++node) {
      const char* const kind = std::array{"x", "y", "z"}.at(static_cast<std::size_t>(node / 30) +
                                                            (node == changed ? 1U : 0U));
      text += fmt::format("{},{},{}\n", node, node % 7 == 0 ? "NA" : kind,
                          node % 11 == 0 ? "" : std::to_string(node / 30 + node % 4));
    }
    write(file, text);
  }

  static void write_ring() {
    std::string text;
    for (int at = 0; at < 270; ++at)
      text += fmt::format("{} {}\n", at / 3, (at / 3 + 1 + at % 3) % 90);
    write("g.txt", text);
    write_classes("n.csv");
  }
};

TEST_F(PredictionJobs, ANodesOwnLabelNeverReachesItsScore) {
  write_ring();
  write_classes("changed.csv", 15);
  for (const std::string options : {"", " --folds 3", " --folds 3 --features size"}) {
    const std::string command = "predict-labels g.txt --label kind --overwrite" + options;
    EXPECT_GT(summary(command + " --nodes n.csv -o out")["result"]["auc"], 0.95);
    summary(command + " --nodes changed.csv -o changed");
    EXPECT_EQ(column("out/nodes.tsv", "score")[15], column("changed/nodes.tsv", "score")[15]);
    EXPECT_NE(column("out/nodes.tsv", "score")[14], column("changed/nodes.tsv", "score")[14]);
    EXPECT_EQ(column("out/nodes.tsv", "predicted")[42], "y");
    EXPECT_EQ(column("out/nodes.tsv", "actual")[42], "");
  }
  EXPECT_TRUE(
      refused("predict-labels g.txt --nodes n.csv --label size --features SIZE", "is the label"));
}

TEST_F(PredictionJobs, CandidatesCloseTheMostTriangles) {
  write_ring();
  const Json result = summary("predict-links g.txt --candidates 2 --holdout 0.2 -o out")["result"];
  EXPECT_GT(result["auc"]["logistic"], 0.85);
  const std::vector<double> candidates = numbers("out/candidates.tsv", "candidate");
  ASSERT_EQ(candidates.size(), 180U);
  EXPECT_EQ((std::array{candidates[20], candidates[21]}), (std::array{6.0, 14.0}));
  EXPECT_EQ(numbers("out/candidates.tsv", "jaccard")[20], 3.0 / 9);
  EXPECT_TRUE(
      refused("predict-links gen:gnp,n=9,p=1 --holdout 0.5", "no pair of nodes without an edge"));
}

TEST_F(PredictionJobs, GiveTheSameBytesAcrossResumes) {
  write_ring();
  expect_same_across_resumes(
      "predict-labels g.txt --nodes n.csv --label kind --features size --folds 2");
  expect_same_across_resumes("predict-links g.txt --nodes n.csv --features kind,size");
}

using LinkFeaturesJob = CommandTest;

TEST_F(LinkFeaturesJob, GivesTheKnownFiguresOfAChainOfThree) {
  write("g.txt", "1 2\n2 3\n3 1\n3 2\n");
  write("trusted.txt", "1\n");
  summary("link-features g.txt --trusted trusted.txt -o out");
  const auto feature = [](const std::string& name) { return numbers("out/nodes.tsv", name); };
  EXPECT_TRUE(near(feature("pagerank"), {0.214811, 0.397400, 0.387790}, 1e-6));
  EXPECT_TRUE(near(feature("truncated_2"), {0.204353, 0.403053, 0.392595}, 1e-6));
  summary("pagerank g.txt --teleport trusted.txt -o trust");
  EXPECT_TRUE(near(feature("trustrank"), numbers("trust/nodes.tsv", "pagerank"), 1e-8));
  EXPECT_EQ(feature("supporters_1"), (std::vector<double>{1, 2, 1}));
  EXPECT_EQ(feature("supporters_4"), (std::vector<double>{2, 2, 2}));
  EXPECT_EQ(feature("reciprocity"), (std::vector<double>{0, 1, 0.5}));
  EXPECT_EQ(feature("target_degree"), (std::vector<double>{3, 3, 2.5}));
}

TEST_F(LinkFeaturesJob, GivesTheSameBytesAcrossResumes) {
  write("trusted.txt", "1\n5\n");
  expect_same_across_resumes(
      "link-features gen:kron,scale=8 --directed --trusted trusted.txt --tol 1e-3 --runs 1");
}

}  // namespace
}  // namespace sixhop
