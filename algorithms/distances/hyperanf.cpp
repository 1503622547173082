#include "sixhop/algorithms/distances/hyperanf.hpp"

#include <cmath>
#include <numbers>

#include "sixhop/engine/flood.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

template <std::size_t registers>
class HyperLogLog {
 public:
  using Value = std::array<std::uint8_t, registers>;

  HyperLogLog() {
    // Ertl's (2017) term for the empty registers, which spares a switch to linear counting.
    for (std::size_t empty = 1; empty < registers; ++empty) {
      double power = static_cast<double>(empty) / registers;
      for (double weight = 1; power > 0; weight *= 2) {
        power *= power;
        extra_[empty] += registers * weight * power;
      }
    }
  }

  static Value of(std::uint64_t hash) {
    Value counter{};
    counter[hash % registers] =
        static_cast<std::uint8_t>(std::min(std::countl_zero(hash) + 1, top));
    return counter;
  }

  static void merge(Value& into, const Value& other) {
    for (std::size_t at = 0; at < registers; ++at) into[at] = std::max(into[at], other[at]);
  }

  [[nodiscard]] double size(const Value& counter) const {
    std::uint64_t sum = 0;
    std::uint64_t empty = 0;
    for (const std::uint8_t one : counter) {
      const std::uint64_t term = std::uint64_t{1} << top >> std::uint64_t{one};
      sum += term;
      empty += term >> top;
    }
    // The bias of a few registers is twice as large for full counters as for sparse ones.
    const double bias = 1 + (1.079 - 0.55 * static_cast<double>(empty) / registers) / registers;
    return 0.5 / std::numbers::ln2 * registers * registers / bias /
           (std::ldexp(1.0, -top) * static_cast<double>(sum) + extra_[empty]);
  }

 private:
  static constexpr int top = 48;

  std::array<double, registers> extra_{};
};

template <std::size_t registers>
class Counting {
 public:
  using Counter = HyperLogLog<registers>;

  static HyperAnf run(const Graph& graph, const HyperAnfOptions& options) {
    graph.require_memory("HyperANF", Flood<Counter>::bytes_per_node + 32,
                         Flood<Counter>::bytes_per_ghost);
    return Counting(graph, options).run();
  }

 private:
  /// Gains are added up in fixed point, so that the order does not matter.
  static constexpr double unit = 0x1p-20;

  struct Listener {
    void operator()(Node node, const Counter::Value& /*before*/, const Counter::Value& after) {
      const auto size = static_cast<float>(counting->counter_.size(after));
      const float gain = size - std::exchange(counting->sizes_[node], size);
      total += static_cast<std::int64_t>(gain / unit);
      ++changes;
      Surroundings& sums = counting->nodes_[node];
      for (std::size_t at = 0; at < sums.size(); ++at) sums[at] += gain * factors[at];
    }

    Counting* counting = nullptr;
    Surroundings factors{};
    __int128_t total = 0;
    Count changes = 0;
  };

  Counting(const Graph& graph, const HyperAnfOptions& options)
      : graph_(&graph),
        options_(options),
        flood_(graph, options.side),
        sizes_(graph),
        nodes_(graph) {}

  HyperAnf run() {
    HopSample sample;
    std::vector<double> pairs;
    Supersteps steps(*graph_, "hyperanf");
    steps.keep("counter", flood_.values());
    steps.keep("size", sizes_);
    steps.keep("surroundings", nodes_);
    steps.keep("sample", sample);
    steps.keep("pairs", pairs);
    bool started = false;
    steps.run([&] {
      if (pairs.empty()) start_run(sample.draws());
      if (!std::exchange(started, true) || pairs.empty()) flood_.announce_all();
      if (const std::optional<double> gain = step(pairs.size() + 1)) {
        pairs.push_back(*gain);
        if (pairs.size() < options_.most_hops) return true;
      }
      sample.add(std::exchange(pairs, {}));
      steps.set_progress(static_cast<double>(sample.draws()) / static_cast<double>(options_.runs));
      return sample.draws() < options_.runs;
    });
    return {sample.of_runs(), std::move(nodes_)};
  }

  void start_run(Count run) {
    const auto one = static_cast<float>(counter_.size(Counter::of(0)));
    for_each_node(*graph_, [&](Node node) {
      flood_.values()[node] =
          Counter::of(Random(mix(options_.seed) + run, graph_->index(node)).bits());
      sizes_[node] = one;
    });
  }

  /// The pairs at this distance, unless no counter changes.
  std::optional<double> step(Count hops) {
    const float share = 1 / static_cast<float>(options_.runs);
    Listener fresh{this};
    for (Count within = hops; within <= surroundings::most_hops; ++within)
      fresh.factors[within - 1] = share;
    fresh.factors[surroundings::reach] = share;
    fresh.factors[surroundings::total_distance] = share * static_cast<float>(hops);
    fresh.factors[surroundings::harmonic] = share / static_cast<float>(hops);
    PerThread<Listener> listeners;
    listeners.each([&](Listener& listener) { listener = fresh; });
    flood_.step([](const Counter::Value&) { return false; }, listeners);
    listeners.each([&](const Listener& listener) {
      fresh.total += listener.total;
      fresh.changes += listener.changes;
    });
    if (!graph_->comm().any(fresh.changes > 0)) return std::nullopt;
    return unit * static_cast<double>(graph_->comm().sum(fresh.total));
  }

  const Graph* graph_;
  HyperAnfOptions options_;
  Counter counter_;
  Flood<Counter> flood_;
  NodeArray<float> sizes_;
  NodeArray<Surroundings> nodes_;
};

}  // namespace

HyperAnf hyperanf(const Graph& graph, const HyperAnfOptions& options) {
  if (options.registers == 16) return Counting<16>::run(graph, options);
  if (options.registers == 64) return Counting<64>::run(graph, options);
  if (options.registers == 256) return Counting<256>::run(graph, options);
  throw bad_input("a counter has 16, 64 or 256 registers, not {}", options.registers);
}

double closeness(const Surroundings& node, Count nodes) {
  const double reach = node[surroundings::reach];
  if (reach == 0) return 0;
  return reach / node[surroundings::total_distance] *
         std::min(1.0, reach / static_cast<double>(nodes - 1));
}

}  // namespace sixhop
