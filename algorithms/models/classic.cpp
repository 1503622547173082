// The models that a network is usually set beside.
#include <cmath>
#include <numbers>
#include <numeric>

#include "sixhop/algorithms/models/generate.hpp"
#include "sixhop/algorithms/models/generators.hpp"
#include "sixhop/engine/alias.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/random.hpp"

namespace sixhop {
namespace {

void require_chance(double chance) {
  if (std::isnan(chance) || chance < 0 || chance > 1) throw bad_input("p must be from 0 to 1");
}

/// The node so many `steps` further round a ring.
Count along_ring(Count node, Count steps, Count nodes) {
  return node + steps < nodes ? node + steps : node + steps - nodes;
}

std::uint32_t count_of(std::span<const std::uint32_t> nodes, std::uint32_t sought) {
  std::uint32_t found = 0;
  for (const std::uint32_t node : nodes) found += node == sought ? 1U : 0U;
  return found;
}

/// To choose in proportion to degree is to choose an end of an earlier edge. Where that is a
/// target, it is drawn again from the same random numbers, so no node waits for another (Sanders
/// and Schulz 2016).
class Attachment {
 public:
  Attachment(Count links, std::uint64_t seed)
      : links_(links), seed_(seed), slots_(seed, max_nodes) {}

  /// Fills `targets` with the links of the nodes from `first` on.
  void choose(Count first, std::span<std::uint32_t> targets) {
    // All go down their chains together, without a branch on where each ends.
    open_.resize(targets.size());
    for (std::size_t home = 0, node = first; home < targets.size(); ++node) {
      for (Count link = 0; link < links_; ++link, ++home)
        open_[home] = {static_cast<Node>(node), static_cast<Node>(link), static_cast<Node>(home)};
    }
    const std::size_t star = first == links_ ? links_ : 0;
    std::iota(targets.data(), targets.data() + star, 0);
    for (std::span open = std::span(open_).subspan(star); !open.empty();) {
      std::size_t kept = 0;
      for (const Slot slot : open) {
        const End end = draw_end(slot.node, slot_bits(slot.node, slot.link));
        targets[slot.home] = end.known();
        open[kept] = {end.node, end.link, slot.home};
        kept += is_open(end);
      }
      open = open.first(kept);
    }
    for (std::size_t home = 0, node = first; home < targets.size(); home += links_, ++node)
      replace_repeats(node, targets.subspan(home, links_));
  }

 private:
  struct Slot {
    Node node;
    Node link;
    Node home;  ///< the target that waits for it
  };

  /// Of one of a node's links.
  struct End {
    Node node;
    Node link;
    Node is_target;

    /// Unless it is open. The first edges make a star, whose targets are known.
    [[nodiscard]] Node known() const { return node ^ ((node ^ link) & (0 - is_target)); }
  };

  [[nodiscard]] Node is_open(const End& end) const {
    return end.is_target & Node{end.node > links_};
  }
  [[nodiscard]] std::uint64_t slot_bits(Count node, Count link) const {
    return slots_.after(node * links_ + link).bits();
  }

  /// One of the ends of the edges that came before `node`.
  [[nodiscard]] End draw_end(Count node, std::uint64_t bits) const {
    const __uint128_t scaled = static_cast<__uint128_t>(bits) * (node - links_);
    const Count end = (static_cast<std::uint64_t>(scaled) >> 33) * 2 * links_ >> 31;
    return {static_cast<Node>(links_ + (scaled >> 64)), static_cast<Node>(end / 2),
            static_cast<Node>(end % 2)};
  }

  void replace_repeats(Count node, std::span<std::uint32_t> targets) const {
    // Most nodes have none, which a loop of fixed length shows soonest.
    Count equal_pairs = 0;
    for (const std::uint32_t target : targets) equal_pairs += count_of(targets, target);
    if (equal_pairs == links_) return;
    Random again(seed_, node);
    for (std::size_t link = 1; link < links_; ++link) {
      while (count_of(targets.first(link), targets[link]) > 0) {
        End end = draw_end(node, again.bits());
        while (is_open(end) != 0) end = draw_end(end.node, slot_bits(end.node, end.link));
        targets[link] = end.known();
      }
    }
  }

  std::vector<Slot> open_;
  Count links_;
  std::uint64_t seed_;
  Random slots_;
};

/// Draws node i in proportion to (i + shift)^-exponent, through bands of near-equal weight.
class PowerWeights {
 public:
  /// The shift is the least that gives no node more than `top_share` of all weight.
  PowerWeights(Count nodes, double exponent, double top_share) {
    for (Count first = 0; first < nodes; first += 1 + first / 256) bands_.push_back({first});
    std::vector<double> masses(bands_.size());
    const auto weigh = [&](double shift) {
      for (std::size_t at = 0; at < bands_.size(); ++at) {
        Band& band = bands_[at];
        band.size = (at + 1 < bands_.size() ? bands_[at + 1].first : nodes) - band.first;
        const auto size = static_cast<double>(band.size);
        masses[at] = size * std::pow(1 + (static_cast<double>(band.first) + (size - 1) / 2) / shift,
                                     -exponent);
      }
      return std::reduce(masses.begin(), masses.end());
    };
    double total = weigh(1);
    for (double shift = 1; masses[0] > top_share * total && shift < 1e12;)
      total = weigh(shift *= 1.1);
    for (double& mass : masses) mass *= static_cast<double>(masses.size()) / total;
    AliasBuilder().build(masses, [&](std::size_t at, double kept, std::size_t donor) {
      bands_[at].kept = kept;
      bands_[at].donor = donor;
    });
  }

  Count draw(Random& random) const {
    const double spot = random.unit() * static_cast<double>(bands_.size());
    const auto cell = static_cast<std::size_t>(spot);
    const std::array<std::size_t, 2> choices{bands_[cell].donor, cell};
    const Band& band =
        bands_[choices[spot - static_cast<double>(cell) < bands_[cell].kept ? 1 : 0]];
    return band.first + random.below(band.size);
  }

 private:
  struct Band {
    Count first;
    Count size = 0;
    double kept = 1;
    std::size_t donor = 0;
  };
  std::vector<Band> bands_;
};

}  // namespace

EdgeList gnp(const Runtime& runtime, Count nodes, double chance, const Generation& how) {
  require_chance(chance);
  const auto size = static_cast<double>(nodes);
  const double scale = 1 / std::log1p(-chance);
  const double records = chance * size * (size - 1) / (how.directed ? 1 : 2);
  // A node tries the half of a ring that follows it, and jumps from one success to the next.
  return generate(runtime, nodes, chance > 0 ? nodes : 0, records,
                  [&](Count node, EdgeList::Writer& writer) {
                    const auto reach = static_cast<double>(
                        how.directed ? nodes - 1 : (nodes - (node < nodes / 2 ? 0 : 1)) / 2);
                    Random random(how.seed, node);
                    for (Count steps = 1;; ++steps) {
                      const double misses = std::log(1 - random.unit()) * scale;
                      if (misses >= reach + 1 - static_cast<double>(steps)) return;
                      steps += static_cast<Count>(static_cast<std::int64_t>(misses));
                      writer.add(node, along_ring(node, steps, nodes));
                    }
                  });
}

EdgeList watts_strogatz(const Runtime& runtime, Count nodes, Count degree, double chance,
                        const Generation& how) {
  require_chance(chance);
  if (degree % 2 != 0 || degree >= nodes) throw bad_input("k must be even, and less than n");
  const Count half = degree / 2;
  const Count strangers = nodes - 1 - degree;
  PerThread<std::vector<std::uint32_t>> moved;
  return generate(runtime, nodes, nodes, static_cast<double>(nodes) * static_cast<double>(half),
                  [&](Count node, EdgeList::Writer& writer) {
                    Random random(how.seed, node);
                    std::vector<std::uint32_t>& taken = moved.mine();
                    taken.clear();
                    for (Count link = 1; link <= half; ++link) {
                      auto steps = static_cast<std::uint32_t>(link);
                      if (random.unit() < chance && taken.size() < strangers) {
                        while (steps == link || count_of(taken, steps) > 0)
                          steps = static_cast<std::uint32_t>(half + 1 + random.below(strangers));
                        taken.push_back(steps);
                      }
                      writer.add(node, along_ring(node, steps, nodes));
                    }
                  });
}

EdgeList barabasi_albert(const Runtime& runtime, Count nodes, Count links, const Generation& how) {
  if (links == 0 || links >= nodes) throw bad_input("m must be from 1 to n - 1");
  const Count batch = divide_up(1024, links);
  const double records = static_cast<double>(nodes - links) * static_cast<double>(links);
  return generate(
      runtime, nodes, divide_up(nodes - links, batch), records,
      [&](Count item, EdgeList::Writer& writer) {
        const Count first = links + item * batch;
        std::vector<std::uint32_t> targets(std::min(batch, nodes - first) * links);
        with_best_instructions([&] { Attachment(links, how.seed).choose(first, targets); });
        for (std::size_t at = 0, node = first; at < targets.size(); ++node) {
          for (const std::size_t end = at + links; at < end; ++at) writer.add(node, targets[at]);
        }
      });
}

EdgeList chung_lu(const Runtime& runtime, Count nodes, Count records, double gamma,
                  const Generation& how) {
  if (nodes < 2 || nodes > max_nodes || !(gamma > 1))
    throw bad_input("n must be from 2 to {}, and gamma above 1", max_nodes);
  // With expected degrees up to the root of their sum, no pair expects more than one edge.
  const PowerWeights weights(nodes, 1 / (gamma - 1),
                             std::min(0.5, 1 / std::sqrt(2 * static_cast<double>(records) + 1)));
  // Steps of the golden section deal the hubs out evenly over the ids, and so over the ranks.
  auto stride = static_cast<Count>(static_cast<double>(nodes) / std::numbers::phi);
  while (std::gcd(stride, nodes) != 1) ++stride;
  const auto shuffled = [&](Count node) { return node * stride % nodes; };
  return generate(runtime, nodes, records, [&](Count item, EdgeList::Writer& writer) {
    for (Random random(how.seed, item);;) {
      const Count source = weights.draw(random);
      const Count target = weights.draw(random);
      if (source != target) return writer.add(shuffled(source), shuffled(target));
    }
  });
}

}  // namespace sixhop
