#include "sixhop/algorithms/distances/searches.hpp"
#include "sixhop/engine/flood.hpp"

namespace sixhop {
namespace {

template <std::size_t words>
struct Union {
  using Value = std::array<std::uint64_t, words>;

  static void merge(Value& into, const Value& other) {
    for (std::size_t at = 0; at < words; ++at) into[at] |= other[at];
  }
};

/// Counts how often each bit is new, in one byte for each until that could overflow.
template <std::size_t words>
class BitCounter {
 public:
  using Bits = Union<words>::Value;

  void operator()(Node /*node*/, const Bits& before, const Bits& after) {
    Bits fresh;
    for (std::size_t at = 0; at < words; ++at) fresh[at] = before[at] ^ after[at];
    for (std::size_t bit = 0; bit < 8; ++bit) {
      for (std::size_t at = 0; at < words; ++at)
        bytes_[bit][at] += fresh[at] >> bit & 0x0101010101010101;
    }
    if (++pending_ == 255) carry();
  }

  void move_to(std::span<Count> totals) {
    carry();
    for (std::size_t bit = 0; bit < totals.size(); ++bit) totals[bit] += counts_[bit % 8][bit / 8];
    counts_ = {};
  }

 private:
  void carry() {
    static_assert(std::endian::native == std::endian::little);
    for (std::size_t bit = 0; bit < 8; ++bit) {
      const auto bytes =
          std::bit_cast<std::array<std::uint8_t, 8 * words>>(std::exchange(bytes_[bit], {}));
      for (std::size_t at = 0; at < bytes.size(); ++at) counts_[bit][at] += bytes[at];
    }
    pending_ = 0;
  }

  std::array<Bits, 8> bytes_{};
  std::array<std::array<std::uint32_t, 8 * words>, 8> counts_{};
  unsigned pending_ = 0;
};

template <std::size_t words>
class BitParallelSearches : public Searches {
 public:
  using Bits = Union<words>::Value;

  static std::unique_ptr<Searches> make(const Graph& graph) {
    using Sets = Flood<Union<words>>;
    graph.require_memory("the searches", Sets::bytes_per_node, Sets::bytes_per_ghost);
    return std::make_unique<BitParallelSearches>(graph);
  }

  explicit BitParallelSearches(const Graph& graph) : graph_(&graph), seen_(graph) {}

  [[nodiscard]] std::size_t batch_size() const override { return 64 * words; }

  std::vector<Profile> run(std::span<const Index> sources) override {
    seen_.clear();
    Bits going{};
    for (std::size_t at = 0; at < sources.size(); ++at) {
      add(going, at);
      if (const std::optional<Node> node = graph_->find(sources[at])) {
        add(seen_.values()[*node], at);
        seen_.announce(*node);
      }
    }
    std::vector<Profile> profiles(sources.size(), Profile{1});
    while (going != Bits{}) {
      seen_.step(
          [going](const Bits& seen) {
            std::uint64_t missing = 0;
            for (std::size_t at = 0; at < words; ++at) missing |= going[at] & ~seen[at];
            return missing == 0;
          },
          counters_);
      std::vector<Count> found(sources.size());
      counters_.each([&](BitCounter<words>& counter) { counter.move_to(found); });
      graph_->comm().sum_each(found);
      going = {};
      for (std::size_t at = 0; at < sources.size(); ++at) {
        if (found[at] == 0) continue;
        profiles[at].push_back(found[at]);
        add(going, at);
      }
    }
    return profiles;
  }

 private:
  static void add(Bits& bits, std::size_t bit) { bits[bit / 64] |= std::uint64_t{1} << (bit % 64); }

  const Graph* graph_;
  Flood<Union<words>> seen_;
  PerThread<BitCounter<words>> counters_;
};

}  // namespace

std::unique_ptr<Searches> bit_parallel_searches(const Graph& graph, std::size_t width) {
  if (width <= 64) return BitParallelSearches<1>::make(graph);
  if (width <= 128) return BitParallelSearches<2>::make(graph);
  return width <= 256 ? BitParallelSearches<4>::make(graph) : BitParallelSearches<8>::make(graph);
}

}  // namespace sixhop
