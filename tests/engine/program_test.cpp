#include "sixhop/engine/fingerprint.hpp"
#include "sixhop/engine/mailbox.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/engine/wave.hpp"
#include "sixhop/io/checkpoint/checkpointer.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

TEST(BuildGraph, ListsEachNeighbourOnceAndInOrder) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const PlainGraph plain = random_graph(seed);
    Runtime runtime(world());
    const Graph graph = plain.build(runtime, true);
    const Buffer<std::uint32_t> indices = graph.visible_indices();
    for (const Side side : {Side::out, Side::in}) {
      const PlainGraph expected = side == Side::out ? plain : plain.reversed();
      for (Node node = 0; node < graph.owned(); ++node) {
        std::vector<std::pair<const std::size_t, double>> list;
        const Range arcs = graph.adjacency(side).arcs(node);
        for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
          list.emplace_back(indices[graph.adjacency(side).targets[arc]], graph.weights(side)[arc]);
        }
        EXPECT_TRUE(std::ranges::equal(list, expected.out[graph.index(node)])) << seed;
      }
    }
  }
}

TEST(Fingerprint, TellsGraphsApartButNotRankCounts) {
  PlainGraph plain = random_graph(14);
  const auto on = [&](std::size_t ranks) {
    std::string hash;
    on_first_ranks(ranks, [&](const Comm& comm) {
      Runtime runtime(comm);
      hash = fingerprint(plain.build(runtime, true));
    });
    return world().broadcast(hash);
  };
  const std::string first = on(1);
  EXPECT_EQ(on(world().size()), first);
  plain.add(3, 4, 0.123);
  EXPECT_NE(on(world().size()), first);
}

TEST(Wave, SpreadsTheLeastLabelByPushingAndPulling) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    const PlainGraph plain = random_graph(seed, 100);
    Runtime runtime(world());
    const Graph graph = plain.build(runtime);
    NodeArray<Index> label(graph);
    for_each_node(graph, [&](Node node) { label[node] = graph.index(node); });
    Wave<Min<Index>> wave(graph);
    wave.activate_if([](Node) { return true; });
    while (!wave.finished()) {
      wave.step([&](Node node) { return label[node]; },
                [&](Node node, Index least) {
                  return least < std::exchange(label[node], std::min(least, label[node]));
                });
    }
    std::vector<Index> expected(plain.size());
    for (std::size_t source = plain.size(); source-- > 0;) {
      const std::vector<double> distance = plain.distances_from(source, false);
      for (std::size_t node = 0; node < plain.size(); ++node) {
        if (distance[node] < infinity) expected[node] = source;
      }
    }
    EXPECT_EQ(gather(graph, label), expected) << seed;
  }
}

/// Three rounds, each an inner program in which growing letters hop from node i to node 3i + 1.
std::vector<Count> pass_letters(const Graph& graph) {
  NodeArray<Count> totals(graph);
  Count round = 0;
  Supersteps rounds(graph, "rounds");
  rounds.keep("totals", totals);
  rounds.keep("round", round);
  rounds.run([&] {
    NodeArray<Count> heard(graph);
    Mailbox<std::string> mailbox(graph);
    for_each_node(graph,
                  [&](Node node) { mailbox.post(graph.index(node), std::string(round, ' ')); });
    Supersteps hops(graph, "hops");
    hops.keep("heard", heard);
    hops.keep("letters", mailbox);
    hops.run([&] {
      mailbox.deliver([&](Node node, const std::string& letter) {
        heard[node] += letter.size();
        if (letter.size() < 4)
          mailbox.post((3 * graph.index(node) + 1) % graph.node_count(), letter + "x");
      });
      return mailbox.waiting() > 0;
    });
    for_each_node(graph, [&](Node node) { totals[node] = 10 * totals[node] + heard[node]; });
    return ++round < 3;
  });
  return gather(graph, totals);
}

using Checkpointing = CommandTest;

TEST_F(Checkpointing, NestedProgramsResumeWithTheirMessagesInFlight) {
  const PlainGraph plain{decltype(PlainGraph::out)(9), false};
  std::vector<Count> expected(9);
  for (Count round = 0; round < 3; ++round) {
    for (Count& total : expected) total *= 10;
    for (Index start = 0; start < 9; ++start) {
      for (Count size = round, at = start; size <= 4; ++size, at = (3 * at + 1) % 9)
        expected[at] += size;
    }
  }
  std::vector<Count> totals;
  std::size_t runs = 0;
  for (; totals.empty() && runs < 100; ++runs) {
    on_first_ranks(1 + runs * 5 % world().size(), [&](const Comm& comm) {
      Runtime runtime(comm);
      const Graph graph = plain.build(runtime);
      CheckpointFolder folder(runtime, "checkpoint", {});
      const Checkpointer checkpointer(runtime, folder,
                                      {Json::object(), folder.newest_state(), {.time_limit_s = 0}});
      try {
        totals = pass_letters(graph);
      } catch (const Error& error) {
        EXPECT_EQ(error.status(), Status::stopped) << error.what();
      }
    });
    totals = world().broadcast(totals);
  }
  EXPECT_EQ(totals, expected);
  EXPECT_EQ(runs, 12U);
}

}  // namespace
}  // namespace sixhop
