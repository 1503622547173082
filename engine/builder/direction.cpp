#include "sixhop/engine/builder/direction.hpp"

#include <cmath>

namespace sixhop {
namespace {

struct Overlap {
  Count arcs = 0;
  Count loops = 0;
  Count mutual = 0;   ///< arcs whose reverse is listed, loops included
  Count unequal = 0;  ///< those of them whose reverse has another weight

  Overlap& operator+=(const Overlap& other) {
    arcs += other.arcs;
    loops += other.loops;
    mutual += other.mutual;
    unequal += other.unequal;
    return *this;
  }
};

/// Merges two rows, keeping keys that are in both twice. No branch depends on the keys, and working
/// from both ends at once gives the processor two chains of loads to overlap.
void merge(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second,
           std::uint32_t* merged) {
  const std::uint32_t* left = first.data();
  const std::uint32_t* right = second.data();
  const std::uint32_t* left_end = left + first.size();
  const std::uint32_t* right_end = right + second.size();
  std::uint32_t* merged_end = merged + first.size() + second.size();
  while (left != left_end && right != right_end) {
    const auto left_is_least = static_cast<std::size_t>(*left <= *right);
    const auto left_is_most = static_cast<std::size_t>(left_end[-1] > right_end[-1]);
    *merged++ = std::min(*left, *right);
    *--merged_end = std::max(left_end[-1], right_end[-1]);
    left += left_is_least;
    right += 1 - left_is_least;
    left_end -= left_is_most;
    right_end -= 1 - left_is_most;
  }
  std::copy(right, right_end, std::copy(left, left_end, merged));
}

/// Writes the union of two rows to `merged` and returns its size.
std::size_t unite(const Row& out, const Row& in, std::uint32_t* merged) {
  merge(out.keys, in.keys, merged);
  const std::size_t size = out.keys.size() + in.keys.size();
  std::uint32_t repeats = 0;
  for (std::size_t at = 1; at < size; ++at) {
    repeats |= static_cast<std::uint32_t>(merged[at] == merged[at - 1]);
  }
  return repeats == 0 ? size
                      : static_cast<std::size_t>(std::unique(merged, merged + size) - merged);
}

/// Gives the union of two rows its weights. Returns how many keys have two that differ.
Count unite_weights(const Row& out, const Row& in, Index own_key, WeightRule rule,
                    std::span<const std::uint32_t> merged, double* weights) {
  Count unequal = 0;
  std::size_t left = 0;
  std::size_t right = 0;
  for (const std::uint32_t key : merged) {
    const bool is_out = left < out.keys.size() && out.keys[left] == key;
    const bool is_in = right < in.keys.size() && in.keys[right] == key;
    const double forward = is_out ? out.weights[rule][left++] : 0;
    const double backward = is_in ? in.weights[rule][right++] : 0;
    if (is_out && is_in && key != own_key) {
      if (forward != backward && !(std::isnan(forward) && std::isnan(backward))) ++unequal;
      *weights++ = rule == WeightRule::least ? std::fmin(forward, backward) : forward + backward;
    } else {
      *weights++ = is_out ? forward : backward;
    }
  }
  return unequal;
}

/// Appends the undirected rows of `block` to `draft`, and sets their `degrees` unless it is null.
Overlap fold_block(const ListedArcs& arcs, std::size_t block, Index first_key, RowDraft& draft,
                   std::uint32_t* degrees) {
  const WeightRules& rules = arcs.out.rules;
  draft.start(arcs.out.blocks[block].size() + arcs.in.blocks[block].size(), rules);
  Rows::Reader outs(arcs.out, block);
  Rows::Reader ins(arcs.in, block);
  Overlap overlap;
  const Range rows = arcs.out.rows_of(block);
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    const Row out = outs.read(row);
    const Row in = ins.read(row);
    const std::span merged(&draft.keys[draft.size], unite(out, in, &draft.keys[draft.size]));
    rules.each([&](WeightRule rule) {
      overlap.unequal +=
          unite_weights(out, in, first_key + row, rule, merged, &draft.weights[rule][draft.size]);
    });
    const std::size_t mutual = out.keys.size() + in.keys.size() - merged.size();
    if (mutual > 0 && std::ranges::binary_search(out.keys, first_key + row)) ++overlap.loops;
    overlap.arcs += out.keys.size();
    overlap.mutual += mutual;
    if (degrees != nullptr) degrees[row] = static_cast<std::uint32_t>(merged.size());
    draft.size += merged.size();
  }
  return overlap;
}

/// Compares out-lists with in-lists, and if `fold` is set, replaces them by their union.
Overlap compare(ListedArcs& arcs, Index first_key, bool fold) {
  PerThread<RowDraft> drafts;
  if (!fold) {
    return parallel_sum_tasks(arcs.out.blocks.size(), [&](std::size_t block) {
      return fold_block(arcs, block, first_key, drafts.mine(), nullptr);
    });
  }
  Rows folded(arcs.out.degrees.size(), arcs.out.bits, arcs.out.size + arcs.in.size, arcs.out.rules);
  PerThread<Overlap> overlaps;
  consume_blocks({&arcs.out, &arcs.in}, [&](std::size_t block) {
    overlaps.mine() += fold_block(arcs, block, first_key, drafts.mine(), folded.degrees.data());
    folded.commit(block, drafts.mine());
  });
  arcs = {std::move(folded), {}};
  Overlap overlap;
  overlaps.each([&](const Overlap& part) { overlap += part; });
  return overlap;
}

/// Undoes the sums of folding, for edges that were only listed from both ends.
void halve_sums(Rows& rows, Index first_key) {
  parallel_tasks(rows.blocks.size(), [&](std::size_t block) {
    Count arc = rows.blocks[block].begin;
    for (std::size_t row = rows.rows_of(block).begin; row < rows.rows_of(block).end; ++row) {
      for (const Count end = arc + rows.degrees[row]; arc < end; ++arc) {
        rows.rules.each([&](WeightRule rule) {
          if (rule != WeightRule::least && rows.keys[arc] != first_key + row) {
            rows.weights[rule][arc] /= 2;
          }
        });
      }
    }
  });
}

}  // namespace

GraphFacts settle_direction(const Comm& comm, ListedArcs& arcs, Index first_key, Direction stated,
                            Count records) {
  const bool fold = stated == Direction::undirected;
  const Overlap overlap = comm.sum(compare(arcs, first_key, fold));

  GraphFacts facts;
  facts.stated = stated;
  facts.records = records;
  facts.self_loops = overlap.loops;
  facts.mutual_arcs = overlap.mutual - overlap.loops;
  facts.symmetric = overlap.mutual == overlap.arcs && overlap.unequal == 0;
  facts.directed = !fold && (stated == Direction::directed || !facts.symmetric);
  facts.edges = facts.directed ? overlap.arcs : overlap.arcs - facts.mutual_arcs / 2;
  if (facts.symmetric && !facts.directed) {
    facts.reverse_listings = facts.mutual_arcs / 2;
    arcs.in = {};
    if (fold && arcs.out.rules.any()) halve_sums(arcs.out, first_key);
  }
  facts.repeats_merged = records - facts.edges - facts.reverse_listings;
  return facts;
}

}  // namespace sixhop
