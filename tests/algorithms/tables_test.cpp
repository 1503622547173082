// The jobs that start from a table which is no graph.
#include <cmath>
#include <random>

#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

class RecommendJob : public CommandTest {
 protected:
  /// Even users like even items, and odd users odd ones. Each has rated two thirds of them.
  static void write_tastes() {
    std::string ratings = "when;Rating;Item;User\ns;stars;-;-\n";
    std::string friends;
    for (int user = 0; user < 40; ++user) {
      friends += fmt::format("u{} u{}\n", user, user + 2);
      for (int item = 0; item < 30; ++item) {
        if ((user / 2 + item) % 3 == 0) continue;
        ratings += fmt::format("{};{};{};u{}\n", user * item % 17,
                               (user + item) % 2 == 0 ? "4,5" : "1,5", item, user);
      }
    }
    write("r.csv", ratings);
    write("f.txt", friends);
  }
};

TEST_F(RecommendJob, LearnsTastesAndListsOnlyWhatIsNew) {
  write_tastes();
  const Json result = summary("recommend r.csv --top 5 --factors 4 -o out")["result"];
  EXPECT_LT(result["rmse"], 0.3);
  EXPECT_GT(result["rmse_of_biases"], 1.4);
  const std::vector<std::string> users = column("out/recommendations.tsv", "user");
  const std::vector<double> items = numbers("out/recommendations.tsv", "item");
  ASSERT_EQ(users.size(), 200U);
  for (std::size_t row = 0; row < users.size(); ++row) {
    const int user = std::stoi(users[row].substr(1));
    EXPECT_EQ((user / 2 + static_cast<int>(items[row])) % 3, 0);
    EXPECT_EQ((user + static_cast<int>(items[row])) % 2, 0);
  }
}

TEST_F(RecommendJob, GivesTheSameBytesAcrossResumes) {
  write_tastes();
  expect_same_across_resumes("recommend r.csv --friends f.txt --time when --epochs 2 --factors 9");
}

TEST_F(RecommendJob, NamesWhatIsWrong) {
  write("r.txt", "1 1 5\n1 2 3\n2 1 good\n");
  EXPECT_TRUE(refused("recommend r.txt", "r.txt:3: "));
  write("r.txt", "1 1 5\n1 2 3\n");
  write("f.txt", "7 8\n");
  EXPECT_TRUE(refused("recommend r.txt --friends f.txt", "needs a column of times"));
  write("r.txt", "1 1 5 1\n1 2 5 2\n");
  EXPECT_TRUE(refused("recommend r.txt --friends f.txt", "no user with a rating"));
  EXPECT_TRUE(refused("recommend r.txt --holdout 0", "all ratings are 5"));
}

using CorrelateJob = CommandTest;

TEST_F(CorrelateJob, TakesGapsConstantsAndEitherLayout) {
  write("t.csv",
        "sample,a,b,c,d\ns1,1,-2,0.1,5\ns2,2,-4,0.1,NA\ns3,3,-6,0.1,5\ns4,4,,0.1,1\ns5,5,-10,0.1,"
        "9\n");
  write("r.tsv",
        "s1\ts2\ts3\ts4\ts5\na\t1\t2\t3\t4\t5\nb\t-2\t-4\t-6\tNA\t-"
        "10\nc\t3\t3\t3\t3\t3\nd\t5\t\t5\t1\t9\n");
  const Json result = summary("correlate t.csv -o out")["result"];
  EXPECT_EQ(result["tests"], 3);
  EXPECT_EQ(column("out/edges.tsv", "target"), std::vector<std::string>{"b"});
  EXPECT_TRUE(near(numbers("out/edges.tsv", "correlation"), {-1}, 1e-14));
  EXPECT_EQ(summary("correlate r.tsv --variables rows")["result"], result);
  const Json graph = summary("info out/edges.tsv --nodes out/nodes.tsv")["graph"];
  EXPECT_EQ(graph["nodes"], 4);
  EXPECT_EQ(graph["directed"], false);
  write("words.csv", "a,b,kind\n1,2,cat\n2,4,dog\n3,6,cat\n");
  EXPECT_EQ(summary("correlate words.csv")["result"]["edges"], 1);
  write("sums.csv", "id,a,b\nx,1,2\ny,2,1\nz,1,1\nTotal,4,4\n");
  EXPECT_TRUE(refused("correlate sums.csv", "sums.csv:5: a row of totals"));
  write("bad.csv", "a,b\n1,2\n2,3\n3,#DIV/0!\n");
  EXPECT_TRUE(refused("correlate bad.csv", "bad.csv:4: "));
}

TEST_F(CorrelateJob, FindsNextToNothingInNoiseAndTheSameAcrossResumes) {
  std::mt19937 random(1);
  std::string text;
  for (int cell = 1; cell <= 200 * 30; ++cell)
    text +=
        fmt::format("{:.4f}{}", std::normal_distribution()(random), cell % 200 == 0 ? '\n' : ' ');
  write("t.txt", text);
  const Json result = summary("correlate t.txt")["result"];
  EXPECT_LE(result["edges"], 1);
  EXPECT_NEAR(result["uncorrected_edges"], 0.05 * 200 * 199 / 2, 130);
  expect_same_across_resumes("correlate t.txt --correction none");
}

}  // namespace
}  // namespace sixhop
