#include "sixhop/algorithms/walks/walk.hpp"

#include "sixhop/algorithms/walks/kinds.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/derived_graph.hpp"
#include "sixhop/io/results/corpus.hpp"
#include "sixhop/io/text/node_table.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

constexpr const char* corpus_name = "walks.txt";

class CorpusSink : public PathSink {
 public:
  CorpusSink(const Graph& graph, Path path) : corpus_(graph, std::move(path)) {}

  void keep(Supersteps& steps) override { corpus_.keep(steps); }
  void take(std::span<const std::uint32_t> paths, Count width) override {
    corpus_.append(paths, width);
  }

 private:
  Corpus corpus_;
};

class WalkJob : public Job {
  void declare(Options& options) override {
    options.add_choice("kind", {"uniform", "lazy", "metropolis", "node2vec"}, kind_,
                       "How a step is chosen");
    options.add("length", "L", how_.length, "Steps in each walk").between(0, max_nodes - 1);
    options.add("walks-per-node", "K", per_node_, "Walks from each start (default: 10)")
        .between(1, 1e9);
    options.add("walkers", "N", walkers_, "Walks in all, dealt to the starts in turn")
        .between(1, 1e18)
        .excludes("walks-per-node");
    options.add("start", "ID", start_, "Start at this node (default: at every node)");
    options.add_input("starts", starts_, "Start at the nodes in this file").excludes("start");
    options.add("restart", "P", how_.restart, "The chance that a step goes back to the start")
        .between(0, 1);
    options.add("p", "X", p_, "For node2vec: a step back has weight 1/p (default: 1)")
        .between(1e-3, 1e3);
    options.add("q", "X", q_, "For node2vec: a step away has weight 1/q (default: 1)")
        .between(1e-3, 1e3);
    options.add("target", "COL", target_,
                "For metropolis: visit nodes in proportion to this column");
    options.add_flag("paths", paths_, "Write each walk as a line of walks.txt").needs_directory();
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if ((p_ || q_) && kind_ != "node2vec") throw bad_input("--p and --q need --kind node2vec");
    if (target_ && kind_ != "metropolis") throw bad_input("--target needs --kind metropolis");
    plan.needs_direction = plan.takes_weights = kind_ != "metropolis";
    plan.is_random = true;
    plan.tables = {"nodes"};
    if (paths_) plan.files = {corpus_name};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    std::optional<CorpusSink> corpus;
    WalkOptions how = how_;
    how.seed = context.seed;
    how.counts_visits = context.wants_tables;
    if (paths_) how.paths = &corpus.emplace(graph, context.growing_file(corpus_name));
    const NodeArray<double> is_start = mark_starts(graph);
    const auto walk_on = [&](const Graph& walked, const auto& kind) {
      const NodeSubset starts(walked, [&](Node node) {
        return is_start.empty() || is_start[graph.node_at(walked.position(node))] > 0;
      });
      how.walkers = walkers_.value_or(per_node_.value_or(10) * starts.size());
      return walk(walked, starts, kind, how);
    };

    Walks walks;
    if (kind_ == "uniform") walks = walk_on(graph, UniformWalk());
    if (kind_ == "lazy") walks = walk_on(graph, LazyWalk());
    if (kind_ == "node2vec") walks = walk_on(graph, Node2VecWalk(p_.value_or(1), q_.value_or(1)));
    if (kind_ == "metropolis") {
      const NodeArray<double> target = read_target(graph);
      const Underlying undirected(graph);
      walks = walk_on(undirected.graph(), MetropolisWalk(undirected.graph(), [&](Node node) {
                        return target[undirected.given_node(node)];
                      }));
      if (how.counts_visits) {
        walks.visits = undirected.to_given(std::move(walks.visits));
        walks.ends = undirected.to_given(std::move(walks.ends));
      }
    }
    return {.result = {{"kind", kind_},
                       {"walkers", how.walkers},
                       {"steps", walks.steps},
                       {"ended_early", walks.dead_ends}},
            .tables = {node_table(graph, {node_column(graph, "visits", std::move(walks.visits)),
                                          node_column(graph, "ends", std::move(walks.ends))})}};
  }

  /// Empty if every node is a start.
  [[nodiscard]] NodeArray<double> mark_starts(const Graph& graph) const {
    if (starts_)
      return NodeTable(graph.runtime(), Source(*starts_), std::nullopt,
                       graph.ids().kind() == IdKind::names)
          .listed(graph);
    if (!start_) return {};
    NodeArray<double> marks(graph);
    if (const std::optional<Node> node = graph.find(require_node(graph, "--start", *start_)))
      marks[*node] = 1;
    return marks;
  }

  [[nodiscard]] NodeArray<double> read_target(const Graph& graph) const {
    if (!target_) return {graph, 1};
    NodeArray<double> target = numeric_attribute(graph, *target_, 0);
    if (sum_over_nodes(
            graph, [&](Node node) { return Count{target[node] < 0 || target[node] == infinity}; }) >
            0 ||
        max_over_nodes(graph, [&](Node node) { return target[node]; }) == 0) {
      throw bad_input(
          "--target: the values must be finite and not negative, and one must be positive");
    }
    return target;
  }

  WalkOptions how_;
  std::string kind_ = "uniform";
  std::optional<Count> per_node_;
  std::optional<Count> walkers_;
  std::optional<std::string> start_;
  std::optional<Path> starts_;
  std::optional<double> p_;
  std::optional<double> q_;
  std::optional<std::string> target_;
  bool paths_ = false;
};

}  // namespace

JobKind walk_job() {
  return {"walk", "Random walks: visit counts, and a corpus for embeddings",
          std::make_shared<WalkJob>()};
}

}  // namespace sixhop
