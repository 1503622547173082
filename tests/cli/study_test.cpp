#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

class Study : public CommandTest {
 protected:
  void SetUp() override {
    CommandTest::SetUp();
    bring("examples/karate.tsv");
  }
};

TEST_F(Study, GivesWhatEachJobGivesAlone) {
  const Json all =
      summary("study karate.tsv --models none --ties id --damping 0.5 -o out")["result"];
  EXPECT_EQ(all.size(), 9);
  for (const std::string job : {"degrees", "components", "clustering", "cores", "distances",
                                "removal --ties id", "pagerank --damping 0.5", "mixing"}) {
    const std::string name = job.substr(0, job.find(' '));
    EXPECT_EQ(summary(job + " karate.tsv -o alone --overwrite")["result"], all[name]);
    for (const Path& file : std::filesystem::directory_iterator("alone")) {
      if (file.extension() != ".tsv") continue;
      EXPECT_EQ(read_text(file), read_text("out" / (name / file.filename())));
    }
  }
}

TEST_F(Study, ResumesOnAnyRanksWithoutRepeatingAStage) {
  const std::string command =
      "study karate.tsv --directed --only clustering,strong-components,distances --models "
      "small-world,same-degrees --replicates 2";
  expect_same_across_resumes(command);
  EXPECT_TRUE(has_text(read_text("parts/report.html"), "Plot: clustering"));

  const std::string short_run = "study karate.tsv --only degrees,cores -o out";
  EXPECT_EQ(sixhop(short_run + " --time-limit 0s").status, 75);
  const std::string first = read_text("out/degrees/summary.json");
  EXPECT_EQ(summary(short_run)["result"]["degrees"]["s_metric"], 3640);
  EXPECT_EQ(read_text("out/degrees/summary.json"), first);
}

TEST_F(Study, AStageThatFailsLosesNoOther) {
  const Reply reply =
      sixhop("study karate.tsv --only cores,removal,pagerank --by column:age -o out");
  EXPECT_EQ(reply.status, 2);
  const Json result = Json::parse(read_text("out/summary.json"))["result"];
  EXPECT_EQ(result["removal"], nullptr);
  EXPECT_EQ(result["cores"]["max_core"], 4);
  EXPECT_EQ(result["pagerank"]["top"].size(), 10);
  EXPECT_TRUE(has_text(read_text("out/report.html"), "has no column &#39;age&#39;"));
}

TEST_F(Study, NeverMixesRunsOrReplacesOtherResults) {
  summary("pagerank karate.tsv --damping 0.1 -o out/pagerank");
  EXPECT_TRUE(refused("study karate.tsv --only pagerank,cores -o out",
                      "out/pagerank holds the results of another job"));
  summary("study karate.tsv --only pagerank,cores -o out --overwrite");
  write("out/cores/notes.txt", "mine");
  summary("study karate.tsv --only degrees -o out --overwrite");
  EXPECT_FALSE(exists(Path("out/pagerank")));
  EXPECT_FALSE(exists(Path("out/cores/nodes.tsv")));
  EXPECT_EQ(read_text("out/cores/notes.txt"), "mine");
  EXPECT_TRUE(refused("study karate.tsv --only walk", "--only: expected"));
}

TEST_F(Study, CopesWithGraphsThatHaveNextToNothing) {
  write("edge.txt", "1 2\n");
  write("loop.txt", "1 1\n");
  for (const std::string graph : {"edge.txt --directed", "edge.txt --undirected", "loop.txt",
                                  "gen:gnm,n=3,edges=0", "gen:gnp,n=5,p=1"}) {
    summary("study " + graph + " --replicates 1 --overwrite -o out");
    EXPECT_TRUE(has_text(read_text("out/report.html"), "</html>"));
  }
}

TEST_F(Study, FindsTheModelThatMadeAGraph) {
  const Json ring = summary("models gen:ws,n=1500,k=8,p=0.1 --replicates 2")["result"];
  EXPECT_EQ(ring["observed"]["has"],
            (Json{{"heavy_tails", false}, {"high_clustering", true}, {"short_paths", true}}));
  EXPECT_EQ(ring["small-world"]["reproduces"],
            (Json{{"high_clustering", true}, {"short_paths", true}}));
  EXPECT_NEAR(ring["small-world"]["mean_distance"], ring["observed"]["mean_distance"], 0.2);
  EXPECT_EQ(ring["same-degrees"]["reproduces"]["high_clustering"], false);
  const Json tree = summary("models gen:ba,n=1500,m=1 --replicates 2")["result"];
  EXPECT_EQ(tree["preferential-attachment"]["reproduces"]["heavy_tails"], true);
  EXPECT_EQ(tree["random"]["reproduces"]["heavy_tails"], false);
  EXPECT_TRUE(has_text(tree["small-world_reason"], "cannot be fitted"));
}

}  // namespace
}  // namespace sixhop
