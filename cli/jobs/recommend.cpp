#include "sixhop/algorithms/recommendation/recommend.hpp"

#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/jobs/shortlist_table.hpp"
#include "sixhop/io/load_graph.hpp"
#include "sixhop/io/text/rating_table.hpp"

namespace sixhop {
namespace {

class RecommendJob : public Job {
  void declare(Options& options) override {
    options.add_input("ratings", ratings_, "A table of user, item, rating and perhaps time")
        .in_place_of_graph();
    options.add_list("columns", "USER,ITEM,RATING", columns_.names, "By name, or from 1");
    options.add_input("friends", friends_, "A graph of the users, to learn their influence");
    options.add_flag("follows", follows_, "In that graph, A B only means that B influences A");
    options.add("time", "COL", columns_.events.time,
                "The column of times (default: so named, or 4)");
    options.add("time-format", "F", columns_.events.time_format, "s, ms, or a strptime pattern");
    options.add("factors", "K", how_.model.factors, "For each user and item").between(0, 1000);
    options.add("epochs", "N", how_.model.epochs, "Passes over the ratings").between(1, 1e6);
    options.add("rate", "X", how_.model.rate, "The first learning rate; it falls evenly to 0")
        .between(1e-9, 1);
    options
        .add("regularisation", "X", how_.model.regularisation, "The penalty on factors and biases")
        .between(0, 1);
    options.add("holdout", "SHARE", how_.held_out, "The share of the ratings to test on")
        .between(0, 0.9);
    options.add("top", "K", how_.top, "How many items to list for each user")
        .between(0, 10000)
        .needs_directory();
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if (!columns_.names.empty() && columns_.names.size() != 3)
      throw bad_input("--columns: expected three, such as user,item,rating");
    if (follows_ && !friends_) throw bad_input("--follows needs --friends");
    columns_.needs_times = friends_.has_value();
    plan.is_random = true;
    plan.tables = {"recommendations", "epochs"};
    plan.plots = {"epochs"};
  }

  [[nodiscard]] Ratings load(Runtime& runtime) const {
    if (!friends_) return read_ratings(runtime, *ratings_, columns_, nullptr);
    const Graph friends =
        load_graph(runtime, {*friends_},
                   {.direction = follows_ ? Direction::directed : Direction::undirected,
                    .mention_weights = false});
    Ratings ratings = read_ratings(runtime, *ratings_, columns_, &friends);
    const Graph& users = ratings.users;
    if (sum_over_nodes(users, [&](Node user) {
          return users.out_degree(user) * ratings.events_at(users.position(user)).size();
        }) == 0) {
      throw bad_input("no user with a rating in {} has a friend in {}", ratings_->string(),
                      friends_->string());
    }
    return ratings;
  }

  Report run(const Graph& graph, const JobContext& context) override {
    const Ratings ratings = load(graph.runtime());
    RecommendOptions how = how_;
    how.seed = context.seed;
    if (!context.wants_tables) how.top = 0;
    const Recommendations found = recommend(ratings, how);

    Report report{{{"users", ratings.users.node_count()},
                   {"items", ratings.items.node_count()},
                   {"ratings", context.comm.sum(ratings.events.size())},
                   {"held_out", found.held_out},
                   {"training_rmse", found.training_rmse.back()}}};
    const auto add_rmse = [&](const std::string& key, const Estimate& rmse) {
      if (found.held_out == 0) return add_undefined(report.result, key, "no rating was held out");
      add_estimate(report.result, key, rmse, found.held_out > 1);
    };
    add_rmse("rmse", found.rmse.back());
    if (friends_) add_rmse("rmse_without_influence", found.rmse[1]);
    add_rmse("rmse_of_biases", found.rmse[0]);
    for (const auto& [half_life, weight] : found.influence)
      report.result["influence"].push_back({{"half_life", half_life}, {"weight", weight}});

    Table& epochs = report.tables.emplace_back(
        small_table(context.comm, "epochs", how.model.epochs,
                    {Column("epoch", [](std::size_t row) { return row + 1; })}));
    Plot& plot =
        report.plots.emplace_back(Plot{"epochs", "Learning", "Epoch", "RMSE", Plot::Style::curves});
    const auto add_curve = [&](const std::string& name, const std::vector<double>& values) {
      epochs.columns.push_back(list_column(name, values));
      plot.series.emplace_back(series_of(values, 1)).name = name;
    };
    add_curve("training", found.training_rmse);
    if (found.held_out > 0) add_curve("held_out", found.held_out_rmse);
    if (found.top_items) {
      report.tables.push_back(shortlist_table("recommendations", *found.top_items, ratings.users,
                                              ratings.items, {"user", "item", "rating"}));
    }
    return report;
  }

  std::optional<Path> ratings_;
  std::optional<Path> friends_;
  bool follows_ = false;
  RatingColumns columns_;
  RecommendOptions how_;
};

}  // namespace

JobKind recommend_job() {
  return {.name = "recommend",
          .description = "Factorise a table of ratings, and list the best items for each user",
          .job = std::make_shared<RecommendJob>(),
          .takes_graph = false};
}

}  // namespace sixhop
