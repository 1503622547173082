// A kind of walk that avoids going straight back.
#include "sixhop/algorithms/walks/walk.hpp"

#include "sixhop/cli/program.hpp"

using namespace sixhop;

struct RarelyBack {
  static constexpr bool remembers = true;

  static Verdict judge(const Proposal& step, Random& random) {
    return step.returns && random.unit() < 0.9 ? Verdict::retry : Verdict::move;
  }
};

struct MyWalk : Job {
  void plan(const JobContext& /*context*/, JobPlan& plan) override { plan.is_random = true; }

  Report run(const Graph& graph, const JobContext& context) override {
    const NodeSubset starts(graph, [](Node) { return true; });
    Walks walks =
        walk(graph, starts, RarelyBack(), {.walkers = starts.size(), .seed = context.seed});
    return {{{"steps", walks.steps}},
            {node_table(graph, {node_column(graph, "visits", std::move(walks.visits))})}};
  }
};

int main(int argc, char** argv) { return run_program<MyWalk>("my-walk", argc, argv); }
