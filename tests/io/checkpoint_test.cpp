#include <sys/resource.h>
#include "sixhop/cli/program.hpp"
#include "sixhop/engine/supersteps.hpp"

#include "sixhop/io/checkpoint/state_file.hpp"
#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

namespace fs = std::filesystem;

class Checkpoint : public CommandTest {
 protected:
  void SetUp() override {
    CommandTest::SetUp();
    bring("examples/karate.tsv");
    summary("pagerank karate.tsv -o whole");
  }

  static void take_steps(int steps, const std::string& options = "") {
    while (steps-- > 0) {
      EXPECT_TRUE(refused(job(options + " --time-limit 0s"), "run the same command again", 75));
    }
  }

  /// Returns what the job said on the way.
  static std::string finish() {
    const Reply reply = sixhop(job());
    EXPECT_EQ(reply.status, 0) << reply.errors;
    EXPECT_EQ(read_text("out/nodes.tsv"), read_text("whole/nodes.tsv"));
    EXPECT_FALSE(fs::exists("out/checkpoint"));
    return reply.errors;
  }

  static std::string job(const std::string& options = "") {
    return "pagerank karate.tsv -o out " + options;
  }
  static Path state(int number) {
    return fmt::format("out/checkpoint/sixhop-state-{:06}.h5", number);
  }
  static void damage(const Path& file) { flip_bit(file, fs::file_size(file) - 1); }
};

TEST_F(Checkpoint, KeepsTheNewestTwoUntilTheResultsAreIn) {
  take_steps(3);
  EXPECT_FALSE(fs::exists("out/summary.json") || fs::exists(state(1)));
  EXPECT_TRUE(fs::exists(state(2)));
  EXPECT_TRUE(has_text(finish(), "resuming after superstep 3"));
}

TEST_F(Checkpoint, IsTakenOnlyWhenDue) {
  EXPECT_EQ(summary(job())["run"]["checkpoints"], 0);
  EXPECT_EQ(summary(job("--overwrite --iterations 5 --checkpoint-every 0s"))["run"]["checkpoints"],
            4);
}

TEST_F(Checkpoint, FallsBackWhenTheNewestIsDamaged) {
  take_steps(2);
  damage(state(2));
  const std::string said = finish();
  EXPECT_TRUE(has_text(said, "falling back to the previous checkpoint"));
  EXPECT_TRUE(has_text(said, "resuming after superstep 1"));
}

TEST_F(Checkpoint, ADamagedOneDoesNotPushOutTheWholeOne) {
  take_steps(2);
  write(state(2), read_text(state(2), 100));
  take_steps(1);
  EXPECT_TRUE(fs::exists(state(1)) && !fs::exists(state(2)));
  damage(state(3));
  damage(state(1));
  EXPECT_TRUE(has_text(finish(), "starts again"));
}

TEST_F(Checkpoint, SurvivesAFlippedBitAnywhere) {
  take_steps(2);
  const std::array whole{read_text(state(1)), read_text(state(2))};
  for (std::size_t offset = 0; offset < whole[1].size(); offset += 397) {
    write(state(1), whole[0]);
    write(state(2), whole[1]);
    flip_bit(state(2), offset);
    EXPECT_TRUE(has_text(finish(), "resuming"));
  }
}

TEST_F(Checkpoint, OfAnotherJobIsRefusedAndLeftIntact) {
  take_steps(1);
  const std::string before = read_text(state(1));
  write("other.tsv", read_text("karate.tsv") + "1\t34\n");
  EXPECT_TRUE(refused(job("--damping 0.5"), "--damping was 0.85, now 0.5"));
  EXPECT_TRUE(refused("bfs karate.tsv --source 1 -o out", "another job (pagerank)"));
  EXPECT_TRUE(refused("pagerank other.tsv -o out", "edges was 78, now 79"));
  EXPECT_TRUE(refused(job("--weight count"), "weighted was false, now true"));
  EXPECT_EQ(read_text(state(1)), before);
  take_steps(1, "--top 3 --tables h5 --seed 9");
  EXPECT_EQ(summary(job("--damping 0.5 --overwrite"))["run"]["resumed"], false);
}

TEST_F(Checkpoint, OfALaterReleaseIsRefusedAndLeftIntact) {
  take_steps(1);
  SharedWriter file(world(), state(2), state(2), {checkpoint_format.name, 1000});
  file.create();
  file.finish();
  EXPECT_TRUE(refused(job(), "a later release wrote this"));
  EXPECT_TRUE(fs::exists(state(2)));
}

TEST_F(Checkpoint, AResumedJobUsesTheKeptGraphUntilTheInputChanges) {
  const Path kept = "out/checkpoint/sixhop-graph.h5";
  take_steps(1, "--keep-graph always");
  const fs::file_time_type written = fs::last_write_time(kept);
  take_steps(1, "--keep-graph always");
  EXPECT_EQ(fs::last_write_time(kept), written) << "a graph that was parsed would be kept again";
  const std::string text = read_text("karate.tsv");
  write("karate.tsv", text + "1\t34\n");
  EXPECT_TRUE(refused(job(), "another graph"));
  write("karate.tsv", text);
  take_steps(1, "--keep-graph always");
  damage(kept);
  EXPECT_TRUE(has_text(finish(), "reading the input again"));
}

TEST_F(Checkpoint, AFailedWriteOnOneRankLosesNothing) {
  take_steps(1);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{300, limit.rlim_max};
  for (const char* options : {"--checkpoint-every 0s", "--tables tsv", "--tables h5"}) {
    if (world().rank() + 1 == world().size()) setrlimit(RLIMIT_FSIZE, &small);
    const testing::AssertionResult result = refused(job(options), "cannot write out/", 1);
    setrlimit(RLIMIT_FSIZE, &limit);
    EXPECT_TRUE(result);
    EXPECT_FALSE(fs::exists("out/summary.json"));
  }
  EXPECT_TRUE(has_text(finish(), "resuming after superstep 1"));
}

/// Two stages, each with a program of its own. It may pass over the first, as a study does on
/// failure.
class TwoStages : public Job {
  void declare(Options& options) override {
    options.add_flag("skip", skips_, "").affects(Option::Effect::none);
  }

  Report run(const Graph& graph, const JobContext& /*context*/) override {
    int stage = 0;
    Supersteps stages(graph, "stages");
    stages.keep("stage", stage);
    stages.run([&] {
      int step = 0;
      Supersteps steps(graph, fmt::format("stage {}", stage));
      steps.keep("step", step);
      if (stage > 0 || !skips_) steps.run([&] { return ++step < 2; });
      return ++stage < 2;
    });
    return {};
  }

  bool skips_ = false;
};

TEST_F(Checkpoint, AJobGoesOnIfItNeverGetsBackToTheSavedProgram) {
  const JobKind kind{"two", "", std::make_shared<TwoStages>()};
  std::ostringstream said;
  const auto run = [&](const std::string& option) {
    return run_command(world(), {&kind, 1}, {"two", "karate.tsv", "-o", "out", option}, said, said);
  };
  EXPECT_EQ(run("--time-limit=0s"), Status::stopped);
  EXPECT_EQ(run("--skip"), Status::done) << said.str();
}

TEST_F(Checkpoint, Version1Resumes) {
  bring("tests/formats/checkpoint-1");
  const Json jobs = Json::parse(read_text("checkpoint-1/jobs.json"));
  for (const auto& item : jobs.items()) {
    const std::string command = item.value().get<std::string>() + " --overwrite -o ";
    const Json resumed = summary(command + "checkpoint-1/" + item.key());
    EXPECT_EQ(resumed["run"]["resumed"], true) << command;
    const Json expected = summary(command + "fresh")["result"].flatten();
    const Json got = resumed["result"].flatten();
    for (const auto& figure : expected.items()) {
      if (figure.value().is_number_float()) {
        EXPECT_NEAR(got[figure.key()], figure.value(), 1e-9) << command;
      } else {
        EXPECT_EQ(got[figure.key()], figure.value()) << command;
      }
    }
  }
}

}  // namespace
}  // namespace sixhop
