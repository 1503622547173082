#include "sixhop/algorithms/connectivity/strong_components.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

void expect_tarjans_answers(const PlainGraph& plain) {
  Runtime runtime(world());
  const Graph graph = plain.build(runtime);
  EXPECT_EQ(gather(graph, weak_components(graph)), plain.simple().components());
  const StrongComponents strong = strong_components(graph);
  const std::vector<std::uint32_t> names = plain.components();
  EXPECT_EQ(gather(graph, strong.labels), names);

  std::vector<Count> sizes(plain.size());
  for (const std::uint32_t name : names) ++sizes[name];
  Histogram expected;
  for (const Count size : sizes) ++expected[size];
  expected.erase(0);
  const auto core = static_cast<Index>(std::ranges::max_element(sizes) - sizes.begin());
  const Census census = take_census(graph, strong.labels);
  EXPECT_EQ(census.sizes, expected);
  EXPECT_EQ(census.largest_label, core);

  const std::vector<double> from = plain.distances_from(core, false);
  const std::vector<double> to = plain.reversed().distances_from(core, false);
  std::vector<std::uint8_t> regions(plain.size());
  for (std::size_t node = 0; node < plain.size(); ++node) {
    if (from[node] < infinity) regions[node] |= out_region;
    if (to[node] < infinity) regions[node] |= in_region;
  }
  EXPECT_EQ(gather(graph, strong.regions), regions);
}

TEST(Components, AgreeWithTarjanOnRandomGraphs) {
  for (unsigned seed = 0; seed < 50; ++seed) expect_tarjans_answers(random_graph(seed));
}

TEST(Components, AgreeWithTarjanWhereThreadsShareTheWork) {
  expect_tarjans_answers(random_graph(19, 150000));
}

class ComponentsJob : public CommandTest {
 protected:
  static void write_shuffled_path(Count nodes, Count edges) {
    const Permutation shuffle(nodes, 1);
    std::string text;
    for (Count at = 0; world().is_root() && at < edges; ++at) {
      text += fmt::format("{} {}\n", shuffle(at), shuffle((at + 1) % nodes));
    }
    write("path.txt", text);
  }
};

TEST_F(ComponentsJob, IgnoresDirectionAndNamesByTheLeastId) {
  write("g.txt", "2 1\n2 3\n4 3\n");
  EXPECT_EQ(summary("components g.txt")["result"]["largest"], 4);
  EXPECT_TRUE(refused("components g.txt --strong", "--directed or --undirected"));
  write("g.txt", "ed di\ncy bo\nbo ann\n");
  EXPECT_EQ(summary("components g.txt -o out")["result"]["count"], 2);
  EXPECT_EQ(read_text("out/nodes.tsv"),
            "node\tcomponent\nann\tann\nbo\tann\ncy\tann\ndi\tdi\ned\tdi\n");
  EXPECT_EQ(read_text("out/sizes.tsv"), "size\tcount\n2\t1\n3\t1\n");
}

TEST_F(ComponentsJob, GivesTheBowTie) {
  write("g.txt", "1 2\n2 3\n3 2\n3 4\n1 5\n");
  const Json result = summary("components g.txt --strong -o out")["result"];
  EXPECT_EQ(result["bow_tie"], (Json{{"core", 2}, {"in", 1}, {"out", 1}, {"rest", 1}}));
  EXPECT_EQ(column("out/nodes.tsv", "bow_tie"),
            (std::vector<std::string>{"in", "core", "core", "out", "rest"}));
}

TEST_F(ComponentsJob, ALongPathTakesTensOfSupersteps) {
  write_shuffled_path(1000000, 999999);
  const Json run = summary("components path.txt");
  EXPECT_EQ(run["result"]["largest"], 1000000);
  EXPECT_LT(run["run"]["supersteps"], 40);
}

TEST_F(ComponentsJob, LongDirectedPathsAndRingsTakeFarFewerSuperstepsThanNodes) {
  for (const Count edges : {19999U, 20000U}) {
    write_shuffled_path(20000, edges);
    const Json run = summary("components path.txt --directed --strong");
    EXPECT_EQ(run["result"]["count"], edges == 20000 ? 1 : 20000);
    EXPECT_LT(run["run"]["supersteps"], 1000);
  }
}

TEST_F(ComponentsJob, GivesTheSameBytesAcrossResumes) {
  write_shuffled_path(500, 480);
  expect_same_across_resumes("components path.txt");
  expect_same_across_resumes("components gen:gnm,n=2000,edges=1100");
  expect_same_across_resumes("components gen:gnm,n=300,edges=420 --directed --strong");
}

TEST_F(ComponentsJob, AnyJobCanKeepToTheLargest) {
  write("g.txt", "1 2 1\n5 6 2\n6 7 3\n7 6 4\n7 8 5\n8 8 6\n");
  write("weak.txt", "5 6 2\n6 7 3\n7 6 4\n7 8 5\n8 8 6\n");
  const std::string job = "pagerank --weight 3 --overwrite --keep-graph always ";
  const Json part = stepwise_summary(job + "g.txt --largest-component -o part")["graph"];
  EXPECT_EQ(part["left_out"], (Json{{"nodes", 2}, {"edges", 1}}));
  EXPECT_EQ(part["fingerprint"], summary(job + "weak.txt -o alone")["graph"]["fingerprint"]);
  EXPECT_EQ(read_text("part/nodes.tsv"), read_text("alone/nodes.tsv"));
  summary(job + "g.txt --largest-strong-component -o part");
  EXPECT_EQ(read_text("part/nodes.tsv"), "node\tpagerank\n6\t0.5\n7\t0.5\n");
}

}  // namespace
}  // namespace sixhop
