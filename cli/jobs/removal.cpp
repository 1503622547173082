#include <absl/strings/str_split.h>

#include "sixhop/algorithms/connectivity/removal_study.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

constexpr std::string_view column_prefix = "column:";
constexpr std::string_view order_names =
    "degree, adaptive-degree, random, pagerank, core, strength or column:NAME";

RemovalOrder order_named(const std::string& name, std::uint64_t seed) {
  if (name == "degree") return by_degree();
  if (name == "adaptive-degree") return by_adaptive_degree();
  if (name == "random") return by_chance(seed);
  if (name == "pagerank") return by_pagerank();
  if (name == "core") return by_core();
  if (name == "strength") return by_strength();
  throw bad_input("--by: expected {}, not {}", order_names, in_quotes(name));
}

/// Reads the column at once, so that a fault in it does not wait for the other orders.
RemovalOrder by_column(const Graph& graph, std::string_view name) {
  auto values = std::make_shared<NodeArray<double>>(numeric_attribute(graph, name, -infinity));
  return [values](const Graph&, const Underlying&, const Ties&) { return std::move(*values); };
}

std::vector<Plot> plot_curves(const Graph& graph, const RemovalCurves& curves,
                              const std::vector<std::string>& names) {
  const auto plot = [](const char* name, const char* title, const char* y_label) {
    return Plot{name, title, "Share of the nodes removed", y_label, Plot::Style::curves};
  };
  std::vector plots{
      plot("removal-edges", "Edges lost as nodes are removed", "Share of the edges deleted"),
      plot("removal", "The largest component as nodes are removed", "Share of all nodes in it"),
      plot("removal-components", "Components as nodes are removed", "Components")};
  const RemovalRows rows{graph.node_count(), curves.steps};
  const auto nodes = static_cast<double>(rows.nodes);

  const Count steps = std::min<Count>(curves.steps, 1000);
  for (std::size_t order = 0; order < names.size(); ++order) {
    std::vector<std::uint32_t> chosen;
    Series series{names[order]};
    for (Count step = 0; step <= steps; ++step) {
      const Count point = step * curves.steps / steps;
      chosen.push_back(static_cast<std::uint32_t>(order * (curves.steps + 1) + point));
      series.x.push_back(static_cast<double>(rows.removed(point)) / nodes);
    }
    const std::vector<RemovalPoint> points = curves.points.fetch(chosen);
    const std::array units{std::max(1.0, static_cast<double>(points.back()[0])), nodes, 1.0};
    for (std::size_t figure = 0; figure < plots.size(); ++figure) {
      std::vector<double>& y = plots[figure].series.emplace_back(series).y;
      for (const RemovalPoint& point : points)
        y.push_back(static_cast<double>(point[figure]) / units[figure]);
    }
  }
  return plots;
}

Table tabulate_curves(const Graph& graph, RemovalCurves found,
                      const std::vector<std::string>& names) {
  const auto curves = std::make_shared<RemovalCurves>(std::move(found));
  const Range rows = curves->points.mine();
  const RemovalRows layout{graph.node_count(), curves->steps};
  const Count length = layout.steps + 1;
  const auto figure = [&](const char* name, std::size_t at) {
    return Column(name, [curves, at](std::size_t row) { return curves->points[row][at]; });
  };
  return {"removal",
          rows.size(),
          {Column("order",
                  [=](std::size_t row) {
                    return std::string_view(names[(rows.begin + row) / length]);
                  }),
           Column("removed",
                  [=](std::size_t row) { return layout.removed((rows.begin + row) % length); }),
           figure("edges_deleted", 0), figure("largest", 1), figure("components", 2)}};
}

class RemovalJob : public Job {
  void declare(Options& options) override {
    options.add("by", "ORDER,...", by_, fmt::format("Highest first: {}", order_names));
    options.add_choice("ties", {"hash", "id"}, ties_, "What orders nodes with equal keys");
    options.add_count_or_all("points", steps_,
                             "Record each curve at K even steps, or after every node");
  }

  void plan(const JobContext& context, JobPlan& plan) override {
    names_ = absl::StrSplit(by_, ',');
    const auto has = [&](std::string_view name) { return std::ranges::count(names_, name); };
    for (const std::string& name : names_) {
      if (!name.starts_with(column_prefix)) order_named(name, context.seed);
      if (has(name) > 1) throw bad_input("--by: {} is listed twice", in_quotes(name));
    }
    if (has("strength") > 0 && !plan.load.weight)
      throw bad_input("--by strength adds up weights, so give --weight");
    plan.needs_direction = has("pagerank") > 0;
    plan.takes_weights = has("pagerank") + has("strength") > 0;

    plan.is_random = ties_ == "hash" || has("random") > 0;
    plan.tables = {"removal"};
    plan.plots = {"removal", "removal-edges", "removal-components"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    std::vector<RemovalOrder> orders(names_.size());
    std::ranges::transform(names_, orders.begin(), [&](const std::string& name) {
      return name.starts_with(column_prefix) ? by_column(graph, name.substr(column_prefix.size()))
                                             : order_named(name, context.seed);
    });
    RemovalCurves curves =
        removal_curves(graph, orders, ties_ == "id" ? Ties() : Ties(graph, context.seed), *steps_);
    Report report;
    for (std::size_t order = 0; order < names_.size(); ++order)
      report.result["robustness"][names_[order]] = curves.robustness[order];
    report.plots = plot_curves(graph, curves, names_);
    std::swap(report.plots[0], report.plots[1]);  // the main one first
    report.tables = {tabulate_curves(graph, std::move(curves), names_)};
    return report;
  }

  std::string by_ = "degree,random";
  std::string ties_ = "hash";
  std::optional<Count> steps_ = 1000;
  std::vector<std::string> names_;
};

}  // namespace

JobKind removal_job() {
  return {"removal", "How the graph falls apart as nodes are removed",
          std::make_shared<RemovalJob>()};
}

}  // namespace sixhop
