#include "sixhop/algorithms/search/chains.hpp"

#include <absl/container/flat_hash_map.h>

#include <cmath>
#include <numbers>

#include "sixhop/algorithms/distances/bfs.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/mailbox.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/sort.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

struct Letter {
  std::uint32_t chain = 0;
  std::uint32_t steps = 0;
  std::vector<std::uint32_t> holders;  ///< in ascending order; only routing by degree needs them

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & chain & steps & holders;
  }
};

class Post {
 public:
  Post(const Graph& graph, ChainOptions& options)
      : graph_(&graph),
        options_(&options),
        indices_(graph.visible_indices()),
        mailbox_(graph),
        records_(graph.comm(), options.chains) {
    if (options.routing == Routing::degree) {
      degrees_ = NodeArray<std::uint32_t>::with_ghosts(graph);
      for_each_node(graph,
                    [&](Node node) { degrees_[node] = static_cast<Node>(graph.out_degree(node)); });
      graph.halo().share(graph.comm(), graph.halo().out, degrees_.data());
    }
    const std::vector<std::uint32_t> targets(options.targets.begin(), options.targets.end());
    for (NodeArray<double>& axis : options.coordinates) {
      graph.halo().share(graph.comm(), graph.halo().out, axis.data());
      goals_.push_back(fetch_values(graph, axis, targets));
      if (std::ranges::any_of(goals_.back(), [](double value) { return std::isnan(value); }))
        throw bad_input("a target has no coordinates");
    }
  }

  SpreadList<ChainRecord> run() && {
    for (Count chain = records_.mine().begin; chain < records_.mine().end; ++chain) {
      mailbox_.post(starter_of(chain), {static_cast<std::uint32_t>(chain)});
    }
    Count measured = 0;
    Supersteps steps(*graph_, "search");
    steps.keep("letters", mailbox_);
    steps.keep("chains", records_);
    steps.keep("targets_measured", measured);
    steps.run([&] {
      if (mailbox_.waiting() > 0) {
        pass_on();
      } else {
        measure_shortest(measured);
        ++measured;
      }
      return measured < std::min<Count>(options_->targets.size(), options_->chains);
    });
    return std::move(records_);
  }

 private:
  [[nodiscard]] std::size_t target_number(Count chain) const {
    return chain % options_->targets.size();
  }

  [[nodiscard]] std::uint32_t starter_of(Count chain) const {
    const Index other = Random(options_->seed, chain).below(graph_->node_count() - 1);
    return static_cast<std::uint32_t>(other +
                                      Count{other >= options_->targets[target_number(chain)]});
  }

  void pass_on() {
    std::vector<std::pair<Node, Letter>> held;
    mailbox_.deliver(
        [&](Node node, Letter& letter) { held.emplace_back(node, std::move(letter)); });
    PerThread<std::vector<SpreadList<ChainRecord>::Row>> ended;
    parallel_ranges(held.size(), 16, [&](Range range) {
      for (auto& [node, letter] : std::span(held).subspan(range.begin, range.size())) {
        if (const std::optional<chain::Outcome> outcome = carry(node, letter)) {
          ended.mine().push_back(
              {letter.chain,
               {starter_of(letter.chain), *outcome, letter.steps, indices_[node], 0}});
        }
      }
    });
    records_.store(ended.joined());
  }

  /// Moves a letter until it ends, at `holder`, or leaves this rank.
  std::optional<chain::Outcome> carry(Node& holder, Letter& letter) {
    const Index target = options_->targets[target_number(letter.chain)];
    while (letter.steps < options_->most_steps) {
      Random random = Random(options_->seed, letter.chain).after(Count{letter.steps + 1} << 8);
      const std::span neighbours = graph_->adjacency(Side::out).neighbours(holder);
      const bool knows_target = std::ranges::binary_search(
          neighbours, target, {}, [&](Node node) { return Index{indices_[node]}; });
      const Node next = knows_target ? holder : choose(holder, letter, random);
      if (next == no_node) return chain::stuck;
      if (random.unit() < options_->dropout) return chain::dropped;
      ++letter.steps;
      if (knows_target) return chain::completed;
      if (next >= graph_->owned()) {
        mailbox_.post(indices_[next], letter);
        return std::nullopt;
      }
      holder = next;
    }
    return chain::too_long;
  }

  /// Of equally good neighbours, each has the same chance.
  Node choose(Node holder, Letter& letter, Random& random) {
    const std::span neighbours = graph_->adjacency(Side::out).neighbours(holder);
    if (neighbours.empty()) return no_node;
    const std::size_t first = random.below(neighbours.size());
    if (options_->routing == Routing::random) return neighbours[first];
    const bool greedy = options_->routing == Routing::greedy;
    if (!greedy)
      letter.holders.insert(std::ranges::lower_bound(letter.holders, indices_[holder]),
                            indices_[holder]);
    const std::uint64_t salt = random.bits();
    std::pair<double, std::uint64_t> least{greedy ? remoteness(holder, letter.chain) : infinity, 0};
    Node best = no_node;
    const bool is_sorted = !greedy && neighbours.size() > 64;
    for (const Node node : is_sorted ? by_degree(holder) : neighbours) {
      const double cost =
          greedy ? remoteness(node, letter.chain) : -static_cast<double>(degrees_[node]);
      if (cost > least.first && is_sorted) break;
      if (cost > least.first) continue;
      const std::pair offer(cost, mix(salt + indices_[node]));
      if (offer >= least || std::ranges::binary_search(letter.holders, indices_[node])) continue;
      least = offer;
      best = node;
    }
    return best;
  }

  /// Those with the most ways out first. Letters keep coming to the same hubs, so it is remembered.
  std::span<const Node> by_degree(Node hub) {
    std::vector<Node>& sorted = hub_lists_.mine()[hub];
    if (!sorted.empty()) return sorted;
    std::vector<std::uint64_t> keys;
    for (const Node node : graph_->adjacency(Side::out).neighbours(hub))
      keys.push_back(pack(~degrees_[node], node));
    sort_numbers(keys);
    sorted.resize(keys.size());
    std::ranges::transform(keys, sorted.begin(), low_half);
    return sorted;
  }

  /// Grows with the distance to a chain's target, and is infinite where that is unknown.
  [[nodiscard]] double remoteness(Node node, Count chain) const {
    const auto here = [&](std::size_t axis) { return options_->coordinates[axis][node]; };
    const auto goal = [&](std::size_t axis) { return goals_[axis][target_number(chain)]; };
    double total = 0;
    if (options_->metric == Metric::geographic) {
      constexpr double degree = std::numbers::pi / 180;
      const auto haversine = [&](std::size_t axis) {
        return std::pow(std::sin((here(axis) - goal(axis)) * degree / 2), 2);
      };
      total = haversine(0) + std::cos(here(0) * degree) * std::cos(goal(0) * degree) * haversine(1);
    }
    for (std::size_t axis = 0; options_->metric != Metric::geographic && axis < goals_.size();
         ++axis) {
      const double gap = std::abs(here(axis) - goal(axis));
      total += options_->metric == Metric::manhattan ? gap : gap * gap;
    }
    return std::isnan(total) ? infinity : total;
  }

  void measure_shortest(std::size_t target) {
    const NodeArray<Hops> distance = bfs(*graph_, options_->targets[target], Side::in).distance;
    const std::size_t stride = options_->targets.size();
    const std::size_t first = (target + stride - target_number(records_.mine().begin)) % stride;
    std::vector<std::uint32_t> starters;
    for (std::size_t row = first; row < records_.size(); row += stride)
      starters.push_back(records_[row][chain::starter]);
    const std::vector<Hops> hops = fetch_values(*graph_, distance, starters);
    for (std::size_t at = 0; at < hops.size(); ++at)
      records_[first + at * stride][chain::shortest] = hops[at];
  }

  const Graph* graph_;
  const ChainOptions* options_;
  Buffer<std::uint32_t> indices_;
  NodeArray<std::uint32_t> degrees_;
  PerThread<absl::flat_hash_map<Node, std::vector<Node>>> hub_lists_;
  std::vector<std::vector<double>> goals_;  ///< by axis, then by target
  Mailbox<Letter> mailbox_;
  SpreadList<ChainRecord> records_;
};

}  // namespace

SpreadList<ChainRecord> send_chains(const Graph& graph, ChainOptions& options) {
  if (graph.node_count() < 2) throw bad_input("a search needs two nodes or more");
  graph.require_memory(
      "the chains",
      16 + 200 * static_cast<double>(options.chains) / static_cast<double>(graph.node_count()), 8);
  return Post(graph, options).run();
}

}  // namespace sixhop
