#include "sixhop/algorithms/walks/walk.hpp"

#include <boost/math/distributions/chi_squared.hpp>

#include "sixhop/algorithms/walks/kinds.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

using Weights = std::map<std::size_t, double>;
/// In proportion to the chances of the next node, given the previous and the current one.
using Transitions = std::function<Weights(std::uint32_t, std::uint32_t)>;

struct AllPaths : PathSink {
  void keep(Supersteps& /*steps*/) override {}
  void take(std::span<const std::uint32_t> paths, Count /*width*/) override {
    for (const std::uint32_t index : world().concatenate(std::vector(paths.begin(), paths.end())))
      entries.push_back(index);
  }

  std::vector<std::uint32_t> entries;
};

template <class Kind>
void expect_transitions(const Graph& graph, const Kind& kind, const Transitions& transitions) {
  constexpr Count length = 20;
  const NodeSubset starts(graph, [](Node) { return true; });
  AllPaths paths;
  AllPaths batched;
  walk(graph, starts, kind, {.walkers = 5000, .length = length, .paths = &paths});
  walk(graph, starts, kind, {.walkers = 100, .length = length, .paths = &batched, .batch = 37});
  EXPECT_TRUE(
      std::ranges::equal(batched.entries, std::span(paths.entries).first(100 * (length + 1))));

  std::map<std::pair<std::uint32_t, std::uint32_t>, Weights> seen;
  for (std::size_t at = 1; at < paths.entries.size(); ++at) {
    if (at % (length + 1) == 0 || paths.entries[at] == no_node) continue;
    ++seen[{at % (length + 1) > 1 ? paths.entries[at - 2] : no_node, paths.entries[at - 1]}]
          [paths.entries[at]];
  }
  double statistic = 0;
  double freedom = 0;
  for (auto& [state, counts] : seen) {
    Weights expected = transitions(state.first, state.second);
    std::erase_if(expected, [](const auto& entry) { return entry.second < 1e-12; });
    double draws = 0;
    double total = 0;
    for (const auto& [next, count] : counts) {
      EXPECT_TRUE(expected.contains(next));
      draws += count;
    }
    for (const auto& entry : expected) total += entry.second;
    if (draws < 200) continue;
    for (const auto& [next, weight] : expected)
      statistic += std::pow(counts[next] - draws * weight / total, 2) / (draws * weight / total);
    freedom += static_cast<double>(expected.size() - 1);
  }
  ASSERT_GT(freedom, 20);
  const double chance = cdf(boost::math::chi_squared(freedom), statistic);
  EXPECT_TRUE(chance > 0.0005 && chance < 0.9995) << statistic << " on " << freedom;
}

Weights ways_out(const PlainGraph& plain, std::size_t node, bool weighted) {
  Weights ways = plain.out[node];
  for (auto& entry : ways) entry.second = weighted ? entry.second : 1;
  return ways;
}

TEST(Walk, UniformLazyAndNode2VecFollowTheirTransitionMatrices) {
  for (const unsigned seed : {16U, 17U, 26U, 27U}) {
    const PlainGraph plain = random_graph(seed, 30);
    const bool weighted = seed > 20;
    Runtime runtime(world());
    const Graph graph = plain.build(runtime, weighted);
    expect_transitions(graph, UniformWalk(),
                       [&](auto, auto node) { return ways_out(plain, node, weighted); });
    expect_transitions(graph, LazyWalk(), [&](auto, auto node) {
      Weights ways = ways_out(plain, node, weighted);
      for (const auto& entry : Weights(ways)) ways[node] += entry.second;
      return ways;
    });
    const double p = seed % 3 == 2 ? 0.5 : 2;
    expect_transitions(graph, Node2VecWalk(p, 1 / p), [&](auto previous, auto node) {
      Weights ways = ways_out(plain, node, weighted);
      for (auto& [next, weight] : ways) {
        if (previous != no_node)
          weight *= next == previous ? 1 / p : plain.out[previous].contains(next) ? 1 : p;
      }
      return ways;
    });
  }
}

TEST(Walk, MetropolisFollowsItsTransitionMatrix) {
  const PlainGraph plain = random_graph(16, 30);
  Runtime runtime(world());
  const Graph graph = plain.build(runtime);
  const auto target = [](std::size_t index) { return static_cast<double>(1 + index % 3); };
  const auto appeal = [&](std::size_t index) {
    return target(index) / static_cast<double>(plain.out[index].size());
  };
  expect_transitions(graph,
                     MetropolisWalk(graph, [&](Node node) { return target(graph.index(node)); }),
                     [&](auto, auto node) {
                       Weights ways;
                       for (const auto& arc : plain.out[node]) {
                         const double accepted = std::min(1.0, appeal(arc.first) / appeal(node));
                         ways[arc.first] += accepted;
                         ways[node] += 1 - accepted;
                       }
                       return ways;
                     });
}

struct RarelyBack {
  static constexpr bool remembers = true;

  static Verdict judge(const Proposal& step, Random& random) {
    return step.returns && random.unit() < 0.9 ? Verdict::retry : Verdict::move;
  }
};

TEST(Walk, AUsersOwnKindFollowsItsTransitionMatrix) {
  const PlainGraph plain = random_graph(16, 30);
  Runtime runtime(world());
  expect_transitions(plain.build(runtime), RarelyBack(), [&](auto previous, auto node) {
    Weights ways = ways_out(plain, node, false);
    if (previous != no_node) ways[previous] = 0.1;
    return ways;
  });
}

using WalkJob = CommandTest;

TEST_F(WalkJob, EndsEarlyAtADeadEnd) {
  write("g.txt", "5 6\n6 7\n");
  const Json result =
      summary("walk g.txt --directed --start 5 --walkers 1 --length 10 --paths -o out")["result"];
  EXPECT_EQ(read_text("out/walks.txt"), "5 6 7\n");
  EXPECT_EQ(read_text("out/nodes.tsv"), "node\tvisits\tends\n5\t1\t0\n6\t1\t0\n7\t1\t1\n");
  EXPECT_EQ(result["steps"], 2);
  EXPECT_FALSE(std::filesystem::exists("out/checkpoint"));
}

TEST_F(WalkJob, KeepsEachIdOneWord) {
  write("g.csv", "source,target\nAnn Lee,50%\n");
  summary("walk g.csv --directed --walks-per-node 1 --paths -o out");
  EXPECT_EQ(read_text("out/walks.txt"), "50%25\nAnn%20Lee 50%25\n");
}

TEST_F(WalkJob, WithRestartsEndsAsPersonalisedPageRankSays) {
  const std::string graph = " gen:gnm,n=30,edges=50 --directed ";
  write("starts.txt", "3\n17\n28\n");
  summary("pagerank" + graph + "--teleport starts.txt --damping 0.8 -o ranks");
  summary("walk" + graph + "--starts starts.txt --restart 0.2 --walkers 60000 --length 40 -o out");
  std::vector<double> ends = numbers("out/nodes.tsv", "ends");
  for (double& share : ends) share /= 60000;
  EXPECT_TRUE(near(ends, numbers("ranks/nodes.tsv", "pagerank"), 0.005));
}

TEST_F(WalkJob, MetropolisEndsAsItsTargetSaysWhateverTheDirection) {
  write("g.txt", "1 2\n1 3\n1 4\n");
  write("n.csv", "id,size\n1,1\n2,2\n3,3\n4,4\n");
  summary("walk g.txt --nodes n.csv --kind metropolis --target size --walkers 10000 -o out");
  EXPECT_TRUE(near(numbers("out/nodes.tsv", "ends"), {1000, 2000, 3000, 4000}, 200));
}

TEST_F(WalkJob, GivesTheSameBytesAcrossResumes) {
  for (const std::string options :
       {"--restart 0.2 --directed", "--kind node2vec --q 0.5 --weight count"}) {
    expect_same_across_resumes(
        "walk gen:kron,scale=7,degree=4 --walks-per-node 2 --length 6 --paths " + options);
  }
}

TEST_F(WalkJob, ResumesItsCorpusUnlessThatIsDamaged) {
  const std::string job = "walk gen:grid,side=9 --walkers 300000 --length 1 --paths -o ";
  const Path growing = "out/checkpoint/sixhop-growing-walks.txt";
  summary(job + "whole");
  EXPECT_EQ(sixhop(job + "out --time-limit 0s", 1).status, 75);
  const std::string text = read_text(growing);
  flip_bit(growing, 1000);
  EXPECT_TRUE(refused(job + "out", "is damaged or cut short"));
  write(growing, text + "1 2");
  EXPECT_EQ(summary(job + "out")["run"]["resumed"], true);
  EXPECT_TRUE(read_text("out/walks.txt") == read_text("whole/walks.txt"));
}

}  // namespace
}  // namespace sixhop
