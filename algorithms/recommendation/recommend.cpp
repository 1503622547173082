#include "sixhop/algorithms/recommendation/recommend.hpp"

#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/memory.hpp"

namespace sixhop {
namespace {

class ItemRanker {
 public:
  ItemRanker(const Ratings& ratings, const Strata& strata, const Factors& model,
             Influence* influence)
      : ratings_(&ratings),
        strata_(&strata),
        model_(&model),
        influence_(influence),
        items_(ratings.items.node_count()) {
    const Comm& comm = ratings.users.comm();
    require_memory(
        comm, "ranking the items",
        {.bytes = static_cast<double>(2 * sizeof(float) * items_ * model.width * comm.size())});
    const std::vector<float> rows =
        comm.concatenate(std::vector(model.items.begin(), model.items.end()));
    tiles_.resize(divide_up(items_, tile_items) * model.width);
    parallel_for(items_, [&](std::size_t item) {
      const float* const row = &rows[strata.item_row(item) * model.width];
      for (std::size_t at = 0; at < model.width; ++at)
        tiles_[item / tile_items * model.width + at][item % tile_items] = row[at];
    });
  }

  Shortlists<1>::Picks pick(const Shortlists<1>& lists, std::span<const Node> users, Count top) {
    const Graph& graph = ratings_->users;
    std::vector<std::uint32_t> cells;
    for (const Node user : users) {
      const Count first = strata_->user_row(graph.index(user)) * model_->width;
      for (std::size_t at = 0; at < model_->width; ++at)
        cells.push_back(static_cast<std::uint32_t>(first + at));
    }
    const std::vector<float> rows = model_->users.fetch(cells);
    PerThread<Shortlists<1>::Picks> picks;
    const auto pick_for = [&](std::size_t at) {
      if (ratings_->events_at(graph.position(users[at])).empty()) return;
      Count place = 0;
      for (const auto& [loss, item] : with_best_instructions(
               [&] { return best_items(users[at], &rows[at * model_->width], top); }))
        picks.mine().push_back(
            lists.entry(graph.index(users[at]), place++, item, {strata_->rating(-loss)}));
    };
    influence_ != nullptr ? influence_->with_friends(users, pick_for)
                          : parallel_tasks(users.size(), pick_for);
    return picks.joined();
  }

 private:
  static constexpr std::size_t tile_items = 32;
  /// One factor of some items.
  using Tile = Lanes<float, tile_items>;
  /// The negated score and the item, so that the best is least.
  using Choice = std::pair<float, std::uint32_t>;

  std::vector<Choice> best_items(Node user, const float* row, Count top) {
    constexpr float worst = -std::numeric_limits<float>::infinity();
    std::vector<float>& scores = scores_.mine();
    scores.resize(divide_up(items_, tile_items) * tile_items);
    const std::size_t width = model_->width;
    for (std::size_t tile = 0; tile * tile_items < items_; ++tile) {
      Tile sums = tiles_[tile * width];
      for (std::size_t at = 1; at < width; ++at) {
        for (std::size_t lane = 0; lane < tile_items; ++lane)
          sums[lane] += tiles_[tile * width + at][lane] * row[at];
      }
      for (std::size_t lane = 0; lane < tile_items; ++lane)
        scores[tile * tile_items + lane] = sums[lane] + row[0];
    }
    if (influence_ != nullptr) {
      influence_->at_present(user, [&](std::uint32_t item, const Exposure& exposure) {
        scores[item] +=
            std::inner_product(exposure.begin(), exposure.end(), model_->influence.begin(), 0.0F);
      });
    }
    for (const Ratings::Event& event : ratings_->events_at(ratings_->users.position(user)))
      scores[event.item] = worst;
    std::vector<Choice> best;
    float bar = worst;
    for (std::size_t first = 0; first < items_; first += tile_items) {
      // Few tiles have a contender, and a count is one vector pass.
      int contenders = 0;
      for (std::size_t lane = 0; lane < tile_items; ++lane)
        contenders += scores[first + lane] > bar ? 1 : 0;
      if (contenders == 0) continue;
      for (Count item = first; item < std::min<Count>(first + tile_items, items_); ++item) {
        if (scores[item] <= bar) continue;
        const Choice choice{-scores[item], static_cast<std::uint32_t>(item)};
        best.insert(std::ranges::upper_bound(best, choice), choice);
        if (best.size() > top) best.pop_back();
        if (best.size() == top) bar = -best.back().first;
      }
    }
    return best;
  }

  const Ratings* ratings_;
  const Strata* strata_;
  const Factors* model_;
  Influence* influence_;
  Count items_;
  std::vector<Tile> tiles_;
  PerThread<std::vector<float>> scores_;
};

void find_top_items(const Ratings& ratings, ItemRanker ranker, Count top, Shortlists<1>& lists) {
  const Count pairs = ratings.users.node_count() * ratings.items.node_count();
  lists.fill("top items", 1 + (pairs >> 32),
             [&](std::span<const Node> users) { return ranker.pick(lists, users, top); });
}

}  // namespace

Recommendations recommend(const Ratings& ratings, const RecommendOptions& options) {
  const Graph& users = ratings.users;
  std::optional<Influence> influence;
  if (users.facts().edges > 0) influence.emplace(ratings);
  const Strata strata(ratings, influence ? influence->at_events() : std::vector<Exposure>(),
                      options.held_out, options.seed);
  std::vector<FactorOptions> models(influence ? 3 : 2, options.model);
  models[0].factors = 0;
  models[0].uses_exposure = models[1].uses_exposure = false;

  Recommendations found{strata.held_out()};
  Supersteps steps(users, "models");
  steps.keep("rmse", found.rmse);
  steps.run([&] {
    const Factors model = strata.train(models[found.rmse.size()]);
    const bool is_last = found.rmse.size() + 1 == models.size();
    if (is_last && options.top > 0) {
      find_top_items(ratings, {ratings, strata, model, influence ? &*influence : nullptr},
                     options.top, found.top_items.emplace(users, options.top));
    }
    found.rmse.push_back(model.rmse);
    if (!is_last) return true;
    found.training_rmse = model.training_rmse;
    found.held_out_rmse = model.held_out_rmse;
    for (std::size_t at = 0; influence && at < half_life_count; ++at)
      found.influence.push_back(
          {influence->half_life(at), model.influence[at] * strata.deviation()});
    return false;
  });
  return found;
}

}  // namespace sixhop
