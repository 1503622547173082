#include "sixhop/cli/options.hpp"
#include "sixhop/engine/host.hpp"
#include "sixhop/io/hdf5/shared_file.hpp"
#include "sixhop/io/results/tables.hpp"
#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

namespace fs = std::filesystem;

TEST(Options, ReadTimesSizesAndCounts) {
  EXPECT_EQ(parse_seconds("1h30m"), 5400);
  EXPECT_EQ(parse_seconds("1-01:00:05"), 90005);
  EXPECT_EQ(parse_seconds("250ms"), 0.25);
  EXPECT_EQ(parse_seconds("never"), infinity);
  EXPECT_EQ(parse_bytes("1.5GiB"), Count{3} << 29);
  EXPECT_EQ(parse_count("1e6"), 1000000U);
  EXPECT_EQ(parse_count("18446744073709551615"), ~Count{0});
  for (const char* text : {"", "10", "-1s", "1:x"})
    EXPECT_THROW(std::ignore = parse_seconds(text), Error) << text;
  for (const char* text : {"", "-1", "1.5", "1e30"})
    EXPECT_THROW(std::ignore = parse_count(text), Error) << text;
  for (const char* text : {"0", "4X", "nan"})
    EXPECT_THROW(std::ignore = parse_bytes(text), Error) << text;
}

using Usage = CommandTest;

TEST_F(Usage, MistakesAreNamed) {
  EXPECT_TRUE(refused("", "name a job"));
  EXPECT_TRUE(refused("rank g.txt", "there is no job"));
  EXPECT_TRUE(refused("bfs g.txt", "--source is required"));
  EXPECT_TRUE(refused("info g.txt --fast", "--fast"));
  EXPECT_TRUE(refused("info g.txt --directed --undirected", "excludes"));
  EXPECT_TRUE(refused("info g.txt --time-limit 1h", "give -o DIR"));
  EXPECT_TRUE(refused("info g.txt --tables xls -o out", "expected tsv or h5"));
  EXPECT_TRUE(has_text(sixhop("pagerank --help").output, "--damping P"));
}

TEST_F(Usage, AJobThatCannotFitSaysHowManyRanksItNeeds) {
  const Count budget = world().max(resident_bytes()) + (Count{200} << 20);
  const std::string memory = fmt::format(" --memory {}", budget);
  EXPECT_TRUE(refused("pagerank gen:kron,scale=28" + memory, "ranks with that budget", 1));
  EXPECT_TRUE(refused("pagerank gen:grid,side=3 --memory 1M", "raise --memory", 1));
  summary("pagerank gen:kron,scale=10" + memory);
}

using Results = CommandTest;

TEST_F(Results, TheSummaryHasItsPromisedKeys) {
  const Json printed = summary("pagerank gen:grid,side=3 -o out");
  EXPECT_EQ(printed, Json::parse(read_text("out/summary.json")));
  for (const char* key : {"version", "command", "seed", "ranks", "threads", "supersteps", "resumed",
                          "load_s", "compute_s", "write_s", "peak_memory_bytes", "bytes_sent"}) {
    EXPECT_TRUE(printed["run"].contains(key)) << key;
  }
  EXPECT_EQ(printed["run"]["ranks"], world().size());
  EXPECT_EQ(printed["result"]["top"][0]["node"], "4");
}

TEST_F(Results, OthersAreReplacedOnlyOnRequestAndThenWhole) {
  const std::string job = "bfs gen:grid,side=3 --source 0 -o out";
  summary(job);
  summary(job + " --threads 1");
  write("out/notes.txt", "mine");
  EXPECT_TRUE(refused("bfs gen:grid,side=3 --source 1 -o out", "--source was 0, now 1"));
  EXPECT_TRUE(refused("bfs gen:grid,side=4 --source 0 -o out", "another graph"));
  EXPECT_TRUE(refused("pagerank gen:grid,side=3 -o out", "--overwrite"));
  summary("pagerank gen:grid,side=3 -o out --overwrite");
  EXPECT_FALSE(fs::exists("out/hops.tsv"));
  EXPECT_EQ(read_text("out/notes.txt"), "mine");
}

TEST_F(Results, NeverReplaceAnInputOrAForeignFile) {
  const std::string job = "pagerank gen:grid,side=2 -o out --overwrite";
  summary(job);
  EXPECT_TRUE(refused(job + " --teleport out/nodes.tsv", "is an input"));
  write("out/nodes.tsv", "edited");
  EXPECT_TRUE(refused(job, "not as sixhop wrote it"));
  summary("info gen:grid,side=2 -o out --overwrite");
  EXPECT_EQ(read_text("out/nodes.tsv"), "edited");
  write("theirs/summary.json", "{}");
  EXPECT_TRUE(refused("info gen:grid,side=2 -o theirs --overwrite", "not as sixhop wrote it"));
}

TEST_F(Results, ADirectoryThatCannotBeMadeFailsAtOnce) {
  write("file", "");
  EXPECT_TRUE(refused("info gen:grid,side=2 -o file/out", "cannot create file/out", 1));
}

TEST_F(Results, OneEdgeGivesTwoRowsInHdf5WithCheckpoints) {
  write("g.txt", "900000001 900000777\n");
  stepwise_summary("bfs g.txt --undirected --source 900000777 --tables h5 -o out");
  const SharedReader file(world(), "out/nodes.h5", table_format);
  std::vector<double> distance(world().is_root() ? file.rows("distance") : 0);
  file.read_rows("distance", {0, distance.size()}, distance.data());
  EXPECT_EQ(world().broadcast(distance), (std::vector{1.0, 0.0}));
}

TEST_F(Results, NamesStayText) {
  write("g.csv", "source,target\n\"a\tb\",\x1b[2J\n");
  const Reply reply = sixhop("pagerank g.csv --undirected -o out");
  EXPECT_EQ(reply.output.find('\x1b'), std::string::npos);
  EXPECT_EQ(read_text("out/nodes.tsv"), "node\tpagerank\n\x1b[2J\t0.5\n\"a\tb\"\t0.5\n");
}

}  // namespace
}  // namespace sixhop
