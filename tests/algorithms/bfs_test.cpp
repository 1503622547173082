#include "sixhop/algorithms/distances/bfs.hpp"

#include "sixhop/algorithms/distances/shortest_paths.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

void expect_dijkstras_answers(const PlainGraph& plain, Index source) {
  Runtime runtime(world());
  const Graph graph = plain.build(runtime, true);
  for (const Side side : {Side::out, Side::in}) {
    const PlainGraph followed = side == Side::out ? plain : plain.reversed();
    std::vector<double> hops;
    for (const Hops one : gather(graph, bfs(graph, source, side).distance)) {
      hops.push_back(one == unreached ? infinity : one);
    }
    EXPECT_EQ(hops, followed.distances_from(source, false));
    EXPECT_EQ(gather(graph, shortest_paths(graph, source, side)),
              followed.distances_from(source, true));
  }
}

TEST(Bfs, AgreesWithDijkstraOnRandomGraphs) {
  for (unsigned seed = 0; seed < 26; ++seed) {
    const PlainGraph plain = random_graph(seed);
    expect_dijkstras_answers(plain, seed % plain.size());
  }
}

TEST(Bfs, AgreesWithDijkstraWhereThreadsShareTheWork) {
  for (const unsigned seed : {14U, 17U}) expect_dijkstras_answers(random_graph(seed, 20000), 5);
}

using BfsJob = CommandTest;

TEST_F(BfsJob, TellsHowFarAndHowFast) {
  write("g.txt", "a b\nb c\nb d\ne f\n");
  const Json result = summary("bfs g.txt --undirected --source a -o out")["result"];
  EXPECT_EQ(read_text("out/nodes.tsv"), "node\tdistance\na\t0\nb\t1\nc\t2\nd\t2\ne\tinf\nf\tinf\n");
  EXPECT_EQ(read_text("out/hops.tsv"), "hops\tnodes\n0\t1\n1\t1\n2\t2\n");
  EXPECT_EQ(result["reached"], 4);
  EXPECT_EQ(result["eccentricity"], 2);
  EXPECT_EQ(result["unreached_share"], 2.0 / 6);
  EXPECT_EQ(result["steps_to_reach"]["50%"], 2);
  EXPECT_EQ(result["steps_to_reach"]["90%"], nullptr);
  EXPECT_TRUE(refused("bfs g.txt --undirected --source z", "the graph has no node"));
}

TEST_F(BfsJob, TakesTheLeastOfRepeatedWeights) {
  write("g.txt", "1 2 5\n1 2 0.25\n2 3 0\n1 3 1\n");
  summary("convert g.txt --to g.h5");
  for (const std::string graph : {"g.txt", "g.h5"}) {
    summary("bfs " + graph + " --directed --weight weight --source 1 -o out");
    EXPECT_EQ(numbers("out/nodes.tsv", "distance"), (std::vector{0.0, 0.25, 0.25}));
  }
}

TEST_F(BfsJob, GivesTheSameBytesAcrossResumes) {
  for (const std::string options : {"", "--directed", "--weight count"}) {
    expect_same_across_resumes("bfs gen:gnm,n=3000,edges=9000 --source 1 " + options);
  }
}

}  // namespace
}  // namespace sixhop
