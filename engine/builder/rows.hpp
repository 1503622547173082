#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "sixhop/engine/adjacency.hpp"

namespace sixhop {

/// One node's neighbours, as ascending keys.
struct Row {
  std::span<const std::uint32_t> keys;
  PerRule<const double*> weights;
};

/// Rows that one thread is writing.
struct RowDraft {
  Buffer<std::uint32_t> keys;
  PerRule<Buffer<double>> weights;
  std::size_t size = 0;

  void start(std::size_t capacity, const WeightRules& rules) {
    keys.fit(capacity + 1);
    rules.each([&](WeightRule rule) { weights[rule].fit(capacity + 1); });
    size = 0;
  }
};

/// The neighbour lists of a rank's keys, in blocks of 2^bits keys: a graph before it is laid out.
/// Text, the graph store and other graphs all pass through this form.
struct Rows {
  /// Walks through the rows of one block.
  class Reader {
   public:
    Reader(const Rows& rows, std::size_t block) : rows_(&rows), next_(rows.blocks[block].begin) {}

    /// Must be called for each row of the block in turn.
    Row read(std::size_t row) {
      Row result{{rows_->keys.data() + next_, rows_->degrees[row]}, {}};
      rows_->rules.each(
          [&](WeightRule rule) { result.weights[rule] = rows_->weights[rule].data() + next_; });
      next_ += result.keys.size();
      return result;
    }

   private:
    const Rows* rows_;
    Count next_;
  };

  Rows() = default;
  /// Only as much of `capacity` as is filled takes memory.
  Rows(std::size_t row_count, int block_bits, Count capacity, const WeightRules& kept);

  [[nodiscard]] Range rows_of(std::size_t block) const {
    return {block << bits, std::min(degrees.size(), (block + 1) << bits)};
  }

  /// Stores the rows of `block`, whose degrees the caller sets. Thread-safe.
  void commit(std::size_t block, const RowDraft& draft);
  /// For rows that were written in order straight into `keys`: finds the blocks from the degrees.
  void index_blocks();
  /// Frees what lies before `block` and all later ones.
  void release_before(std::size_t block);

  int bits = 0;
  WeightRules rules;
  Buffer<std::uint32_t> degrees;
  std::vector<Range> blocks;  ///< where each block's rows are in `keys`
  Buffer<std::uint32_t> keys;
  PerRule<Buffer<double>> weights;
  Count size = 0;
};

/// Runs `task(block)` for all blocks on all threads, freeing `sources` as they are used up.
void consume_blocks(std::initializer_list<Rows*> sources,
                    absl::FunctionRef<void(std::size_t)> task);

}  // namespace sixhop
