#include "sixhop/algorithms/communities/communities.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/picture.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

class DrawJob : public Job {
  void declare(Options& options) override {
    options.add("around", "ID", around_, "Draw this node's neighbourhood");
    options.add("hops", "N", hops_, "How far that reaches (default: 1)").between(1, 1e9);
    options.add("max-nodes", "N", how_.most_nodes, "Of a larger graph, draw the innermost cores")
        .between(1, 5000);
    options.add("colour", "BY", colour_, "'community', 'none', or a node attribute");
  }

  void plan(const JobContext& context, JobPlan& plan) override {
    if (!context.wants_tables) throw bad_input("draw needs a directory to write to; give -o DIR");
    if (hops_ && !around_) throw bad_input("--hops needs --around");
    plan.is_random = true;
    plan.plots = {"graph"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    PictureOptions how = how_;
    if (around_) how.centre = require_node(graph, "--around", *around_);
    how.hops = hops_.value_or(how.hops);
    const bool is_attribute = std::ranges::count(graph.attributes(), colour_, &Attribute::name) > 0;
    if (is_attribute || (colour_ != "community" && colour_ != "none"))
      how.attribute = &find_attribute(graph, colour_);
    const Underlying undirected(graph, true);
    Labels communities;
    if (!is_attribute && colour_ == "community")
      how.communities =
          &(communities = undirected.to_given(louvain(undirected.graph(), {.seed = context.seed})));
    Picture picture = make_picture(graph, undirected, how);
    return {
        .result = {{"nodes", picture.nodes}, {"edges", picture.edges}, {"shows", picture.shows}},
        .plots = {std::move(picture.plot)}};
  }

  std::optional<std::string> around_;
  std::optional<Count> hops_;
  std::string colour_ = "community";
  PictureOptions how_;
};

}  // namespace

JobKind draw_job() {
  return {"draw", "Draw a small graph, or a part of a large one, as SVG",
          std::make_shared<DrawJob>()};
}

}  // namespace sixhop
