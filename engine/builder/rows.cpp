#include "sixhop/engine/builder/rows.hpp"

namespace sixhop {

Rows::Rows(std::size_t row_count, int block_bits, Count capacity, const WeightRules& kept)
    : bits(block_bits),
      rules(kept),
      degrees(row_count),
      blocks(divide_up(row_count, std::size_t{1} << block_bits)),
      keys(capacity + Adjacency::padding) {
  rules.each([&](WeightRule rule) { weights[rule] = Buffer<double>(capacity); });
}

void Rows::commit(std::size_t block, const RowDraft& draft) {
  const Count begin = std::atomic_ref(size).fetch_add(draft.size);
  blocks[block] = {begin, begin + draft.size};
  std::copy_n(draft.keys.data(), draft.size, keys.data() + begin);
  rules.each([&](WeightRule rule) {
    std::copy_n(draft.weights[rule].data(), draft.size, weights[rule].data() + begin);
  });
}

void Rows::index_blocks() {
  size = 0;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    blocks[block].begin = size;
    const Range rows = rows_of(block);
    for (std::size_t row = rows.begin; row < rows.end; ++row) size += degrees[row];
    blocks[block].end = size;
  }
}

void Rows::release_before(std::size_t block) {
  Count unused = size;
  for (; block < blocks.size(); ++block) unused = std::min(unused, blocks[block].begin);
  keys.release_front(unused);
  rules.each([&](WeightRule rule) { weights[rule].release_front(unused); });
}

void consume_blocks(std::initializer_list<Rows*> sources,
                    absl::FunctionRef<void(std::size_t)> task) {
  const std::size_t blocks = (*sources.begin())->blocks.size();
  const std::size_t batch = std::max(divide_up(blocks, 24), 8 * thread_count());
  for (std::size_t first = 0; first < blocks; first += batch) {
    parallel_tasks(std::min(batch, blocks - first), [&](std::size_t at) { task(first + at); });
    for (Rows* source : sources) source->release_before(first + batch);
  }
}

}  // namespace sixhop
