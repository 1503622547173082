// The models that a network is usually set beside.
#include <cmath>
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

bool is_among(std::span<const std::uint32_t> nodes, std::uint32_t sought) {
  std::uint32_t found = 0;
  for (const std::uint32_t node : nodes) found |= node == sought ? 1U : 0U;
  return found != 0;
}

/// To choose in proportion to degree is to choose an end of an earlier edge. Where that is a
/// target, it is drawn again from the same random numbers, so no node waits for another (Sanders
/// and Schulz 2016).
class Attachment {
 public:
  Attachment(Count links, std::uint64_t seed)
      : links_(links), seed_(seed), slots_(seed, max_nodes) {}

  /// Fills `targets`, which has room for the links.
  void choose(Count node, std::span<std::uint32_t> targets) const {
    if (node == links_) return std::iota(targets.begin(), targets.end(), 0);
    // A batch goes down its chains together, without a branch on where each ends.
    for (std::size_t first = 0; first < links_; first += batch) {
      std::array<Slot, batch> slots;
      std::size_t open = std::min(batch, links_ - first);
      for (std::size_t at = 0; at < open; ++at) slots[at] = {node, first + at, first + at};
      while (open > 0) {
        for (const Slot slot : std::span(slots).first(std::exchange(open, 0))) {
          const End end = draw_end(slot.node, slot_bits(slot));
          targets[slot.home] = end.known;
          slots[open] = {end.slot.node, end.slot.link, slot.home};
          open += end.is_open ? 1 : 0;
        }
      }
    }
    Random again(seed_, node);
    for (std::size_t link = 1; link < links_; ++link) {
      while (is_among(targets.first(link), targets[link])) {
        End end = draw_end(node, again.bits());
        while (end.is_open) end = draw_end(end.slot.node, slot_bits(end.slot));
        targets[link] = end.known;
      }
    }
  }

 private:
  static constexpr std::size_t batch = 64;

  struct Slot {
    Count node;
    Count link;
    Count home;  ///< the link of the new node that waits for it
  };

  struct End {
    Slot slot;
    bool is_open;         ///< whether it is a target that must be drawn again
    std::uint32_t known;  ///< the node, if not
  };

  [[nodiscard]] std::uint64_t slot_bits(const Slot& slot) const {
    return slots_.after(slot.node * links_ + slot.link).bits();
  }

  /// One of the ends of the edges that came before `node`. The first edges make a star.
  [[nodiscard]] End draw_end(Count node, std::uint64_t bits) const {
    const __uint128_t scaled = static_cast<__uint128_t>(bits) * (node - links_);
    const Count earlier = links_ + static_cast<Count>(scaled >> 64);
    const Count end = (static_cast<std::uint64_t>(scaled) >> 33) * 2 * links_ >> 31;
    const bool is_target = end % 2 == 1;
    return {{earlier, end / 2, 0},
            is_target && earlier > links_,
            static_cast<std::uint32_t>(is_target ? end / 2 : earlier)};
  }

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
    const Band& band =
        bands_[spot - static_cast<double>(cell) < bands_[cell].kept ? cell : bands_[cell].donor];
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
                        while (steps == link || is_among(taken, steps))
                          steps = static_cast<std::uint32_t>(half + 1 + random.below(strangers));
                        taken.push_back(steps);
                      }
                      writer.add(node, along_ring(node, steps, nodes));
                    }
                  });
}

EdgeList barabasi_albert(const Runtime& runtime, Count nodes, Count links, const Generation& how) {
  if (links == 0 || links >= nodes) throw bad_input("m must be from 1 to n - 1");
  const Attachment attachment(links, how.seed);
  PerThread<std::vector<std::uint32_t>> chosen;
  const double records = static_cast<double>(nodes - links) * static_cast<double>(links);
  return generate(runtime, nodes, nodes - links, records,
                  [&](Count item, EdgeList::Writer& writer) {
                    std::vector<std::uint32_t>& targets = chosen.mine();
                    targets.resize(links);
                    with_best_instructions([&] { attachment.choose(links + item, targets); });
                    for (const std::uint32_t target : targets) writer.add(links + item, target);
                  });
}

EdgeList chung_lu(const Runtime& runtime, Count nodes, Count records, double gamma,
                  const Generation& how) {
  if (nodes < 2 || nodes > max_nodes || !(gamma > 1))
    throw bad_input("n must be from 2 to {}, and gamma above 1", max_nodes);
  // With expected degrees up to the root of their sum, no pair expects more than one edge.
  const PowerWeights weights(nodes, 1 / (gamma - 1),
                             std::min(0.5, 1 / std::sqrt(2 * static_cast<double>(records) + 1)));
  const Permutation shuffled(nodes, how.seed);
  return generate(runtime, nodes, records, [&](Count item, EdgeList::Writer& writer) {
    for (Random random(how.seed, item);;) {
      const Count source = weights.draw(random);
      const Count target = weights.draw(random);
      if (source != target) return writer.add(shuffled(source), shuffled(target));
    }
  });
}

}  // namespace sixhop
