#include "sixhop/algorithms/communities/local_moves.hpp"

#include <absl/container/flat_hash_map.h>

#include "sixhop/engine/combine_at_owners.hpp"
#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/fetch_values.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/news.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/sums_by_key.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// A rank knows a community by a *slot*: the node that names it if that is owned, and else a number
/// from `owned` on. Only the owner has its true strength; the others ask before each turn.
class Mover {
 public:
  Mover(const WholeWeights& whole, Labels start, const LouvainOptions& options)
      : whole_(&whole),
        graph_(&whole.graph()),
        options_(options),
        labels_(std::move(start)),
        is_awake_(*graph_, 1),
        slots_(graph_->visible()),
        moved_(graph_->visible()),
        just_moved_(graph_->visible()) {}

  Labels run() && {
    Supersteps steps(*graph_, "moves");
    steps.keep("label", labels_);
    steps.keep("awake", is_awake_);
    steps.keep("round", round_);
    bool is_ready = false;
    steps.run([&] {
      if (!std::exchange(is_ready, true)) prepare();
      moved_.clear();
      ExactSum gain;
      for (const std::vector<Node>& nodes : deal_turns()) gain += take_turn(nodes);
      wake_neighbours();
      return graph_->comm().sum(gain).value() > least_gain && ++round_ < options_.most_rounds;
    });
    return std::move(labels_);
  }

 private:
  static constexpr double least_gain = 1e-4;

  struct Move {
    Node node;
    Node slot;
  };

  void prepare() {
    labels_ = with_ghosts(*graph_, labels_);
    own_strengths_ = whole_->strength_by(labels_);
    for (Node node = 0; node < graph_->visible(); ++node) settle(node, slot_of(labels_[node]));
  }

  Node slot_of(std::uint32_t label) {
    if (const std::optional<Node> node = graph_->find(label)) return *node;
    const auto [entry, is_new] = slots_abroad_.try_emplace(label, graph_->owned() + abroad_.size());
    if (is_new) abroad_.push_back({label});
    return entry->second;
  }

  void settle(Node node, Node slot) {
    slots_[node] = slot;
    if (slot >= graph_->owned()) ++abroad_[slot - graph_->owned()].members;
  }

  void resettle(Node node, Node slot) {
    if (slots_[node] >= graph_->owned()) --abroad_[slots_[node] - graph_->owned()].members;
    settle(node, slot);
  }

  [[nodiscard]] const double& strength_of(Node slot) const {
    return slot < graph_->owned() ? own_strengths_[slot] : abroad_[slot - graph_->owned()].strength;
  }

  /// Collective: this rank's nodes in each turn in which any rank has some.
  [[nodiscard]] std::vector<std::vector<Node>> deal_turns() const {
    // Among few nodes, two neighbours that move at once cost much.
    std::vector<std::vector<Node>> turns(graph_->node_count() < 4096 ? 16 : 8);
    for (Node node = 0; node < graph_->linked(); ++node) {
      if (is_awake_[node] == 0) continue;
      turns[Random(options_.seed + round_, graph_->index(node)).below(turns.size())].push_back(
          node);
    }
    std::vector<Count> sizes(turns.size());
    std::ranges::transform(turns, sizes.begin(), &std::vector<Node>::size);
    graph_->comm().sum_each(sizes);
    std::vector<std::vector<Node>> taken;
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      if (sizes[turn] > 0) taken.push_back(std::move(turns[turn]));
    }
    return taken;
  }

  ExactSum take_turn(const std::vector<Node>& nodes) {
    ask_owners();
    PerThread<std::vector<Move>> chosen;
    const std::size_t tasks = divide_up(nodes.size(), 64);
    const ExactSum gain = parallel_sum_tasks(tasks, [&](std::size_t task) {
      const Range part = even_part(nodes.size(), task, tasks);
      return with_best_instructions(
          [&] { return choose(std::span(nodes).subspan(part.begin, part.size()), chosen.mine()); });
    });
    const std::vector<Move> moves = chosen.joined();
    if (graph_->comm().any(!moves.empty())) apply(moves);
    return gain;
  }

  void ask_owners() {
    if (graph_->comm().size() == 1) return;
    std::vector<std::uint32_t> labels;
    for (const Abroad& community : abroad_) {
      if (community.members > 0) labels.push_back(community.label);
    }
    const std::vector<double> strengths = fetch_values(*graph_, own_strengths_, labels);
    auto next = strengths.begin();
    for (Abroad& community : abroad_) {
      if (community.members > 0) community.strength = *next++;
    }
  }

  ExactSum choose(std::span<const Node> nodes, std::vector<Move>& moves) {
    const Adjacency& lists = graph_->adjacency(Side::out);
    const Node* const slots = slots_.data();
    const double total = whole_->total_strength();
    SumsByKey<double>& pulls = sums_.mine();
    ExactSum gains;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      lists.prefetch_ahead(nodes, at);
      if (at + 2 < nodes.size()) {
        const std::span<const Node> soon = lists.neighbours(nodes[at + 2]);
        for (const Node other : soon.first(std::min<std::size_t>(soon.size(), 64)))
          __builtin_prefetch(slots + other);
      }
      const Node node = nodes[at];
      pulls.start(lists.degree(node) + 1);
      pulls[slots[node]] = 0;
      whole_->for_each_edge(node, [&](Node other, double weight) {
        if (other != node) pulls[slots[other]] += weight;
      });
      const double own = whole_->strength(node);
      const double cost = options_.resolution * own / total;
      const double staying = pulls.entries()[0].value - cost * (strength_of(slots[node]) - own);
      double best = staying;
      Node best_slot = no_node;
      for (const auto& pull : pulls.entries().subspan(1)) {
        if (pull.value <= best) continue;
        const double worth = pull.value - cost * strength_of(pull.key);
        best_slot = worth > best ? pull.key : best_slot;
        best = std::max(best, worth);
      }
      if (best_slot == no_node) continue;
      moves.push_back({node, best_slot});
      gains += ExactSum(std::min((best - staying) / options_.resolution, own) * 2 / total);
    }
    return gains;
  }

  void apply(const std::vector<Move>& moves) {
    const Node owned = graph_->owned();
    just_moved_.clear();
    combine_at_owners<Sum<double>>(*graph_, own_strengths_, [&](auto offer) {
      const auto add = [&](Node slot, double strength) {
        if (slot < owned) {
          own_strengths_[slot] += strength;
        } else {
          offer(abroad_[slot - owned].label, strength);
        }
      };
      for (const auto [node, slot] : moves) {
        add(slots_[node], -whole_->strength(node));
        add(slot, whole_->strength(node));
        labels_[node] = slot < owned ? static_cast<std::uint32_t>(graph_->index(slot))
                                     : abroad_[slot - owned].label;
        resettle(node, slot);
        moved_.set(node);
        just_moved_.set(node);
      }
    });
    show_to_ghosts(*graph_, Side::out, just_moved_, labels_.data());
    just_moved_.for_each({owned, graph_->visible()}, [&](std::size_t ghost) {
      resettle(static_cast<Node>(ghost), slot_of(labels_[ghost]));
    });
  }

  void wake_neighbours() {
    Count arcs = 0;
    moved_.for_each({0, graph_->linked()},
                    [&](std::size_t node) { arcs += graph_->out_degree(static_cast<Node>(node)); });
    if (graph_->comm().sum(arcs) > graph_->arc_count() / 4) return is_awake_.fill(1);
    Bitmap woken(graph_->visible());
    mark_neighbours(*graph_, Side::out, moved_, arcs, woken);
    for_each_node(*graph_, [&](Node node) { is_awake_[node] = woken.test(node) ? 1 : 0; });
  }

  struct Abroad {
    std::uint32_t label;
    Node members = 0;  ///< among the visible nodes
    double strength = 0;
  };

  const WholeWeights* whole_;
  const Graph* graph_;
  LouvainOptions options_;
  Labels labels_;
  NodeArray<std::uint8_t> is_awake_;
  Count round_ = 0;
  Buffer<Node> slots_;
  NodeArray<double> own_strengths_;
  std::vector<Abroad> abroad_;
  absl::flat_hash_map<std::uint32_t, Node> slots_abroad_;
  Bitmap moved_;  ///< in this round
  Bitmap just_moved_;
  PerThread<SumsByKey<double>> sums_;
};

}  // namespace

Labels move_nodes(const WholeWeights& whole, Labels start, const LouvainOptions& options) {
  if (whole.total_strength() == 0) return start;
  whole.graph().require_memory("finding communities", 32, 45);
  return Mover(whole, std::move(start), options).run();
}

}  // namespace sixhop
