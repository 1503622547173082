#include "sixhop/engine/builder/keys.hpp"

#include <fmt/format.h>

#include <boost/endian/conversion.hpp>

#include "sixhop/engine/reduce.hpp"

namespace sixhop {
namespace {

using Form = EdgeChunk::Form;

struct Survey {
  Count records = 0;
  Count lone_nodes = 0;
  Count named = 0;
  Largest<std::uint64_t> largest_id;

  Survey& operator+=(const Survey& other) {
    records += other.records;
    lone_nodes += other.lone_nodes;
    named += other.named;
    largest_id += other.largest_id;
    return *this;
  }
};

Survey survey(const EdgeChunk& chunk) {
  Survey result;
  (chunk.lone ? result.lone_nodes : result.records) = chunk.size;
  if (chunk.form == Form::interned) result.named = chunk.size;
  if (chunk.form == Form::wide) result.largest_id.value = std::numeric_limits<std::uint64_t>::max();
  if (chunk.form == Form::narrow) {
    std::uint32_t largest = 0;
    for (const std::uint32_t id : std::span(chunk.words.data(), 2 * chunk.size)) {
      largest = std::max(largest, id);
    }
    result.largest_id.value = largest;
  }
  return result;
}

void intern_numbers(EdgeChunk& chunk, IdKind kind, Interner& interner) {
  if (chunk.form == Form::interned) return;
  constexpr std::size_t batch_ends = 16384;
  Buffer<std::uint32_t> numbers(2 * chunk.size);
  TextList batch;
  for (std::size_t first = 0; first < numbers.size(); first += batch_ends) {
    batch.clear();
    for (std::size_t end = first; end < std::min(numbers.size(), first + batch_ends); ++end) {
      if (kind == IdKind::numbers) {
        const auto bytes =
            std::bit_cast<std::array<char, 8>>(boost::endian::native_to_big(chunk.id(end)));
        batch.push_back({bytes.data(), bytes.size()});
      } else {
        const fmt::format_int digits(chunk.id(end));
        batch.push_back({digits.data(), digits.size()});
      }
    }
    interner.intern(batch, &numbers[first]);
  }
  chunk.words = std::move(numbers);
  chunk.form = Form::interned;
}

IdKind kind_of_names(const Comm& comm, const Interner& names) {
  bool integers = true;
  names.for_each(
      [&](std::uint32_t, std::string_view text) { integers = integers && is_plain_integer(text); });
  return comm.any(!integers) ? IdKind::names : IdKind::signed_numbers;
}

}  // namespace

KeyedRecords assign_keys(const Comm& comm, EdgeList edges) {
  KeyedRecords keyed;
  keyed.chunks = edges.take_chunks();
  keyed.weighted = edges.weighted();
  std::vector<EdgeChunk>& chunks = keyed.chunks;
  const Survey all = comm.sum(
      parallel_sum_tasks(chunks.size(), [&](std::size_t at) { return survey(chunks[at]); }));
  keyed.records = all.records;

  if (edges.declared_nodes() > 0) {
    keyed.key_count = edges.declared_nodes();
    if (keyed.key_count > max_nodes) {
      throw bad_input("the graph has {} nodes; the limit is {}", keyed.key_count, max_nodes);
    }
    if (all.named > 0 || all.largest_id.value >= keyed.key_count) {
      throw bad_input("an edge names a node outside the {} declared", keyed.key_count);
    }
    return keyed;
  }
  if (all.records + all.lone_nodes == 0) throw bad_input("the graph has no edges and no nodes");
  // Gaps cost a few bytes each while loading, so they must not far outnumber the records.
  const Count affordable = std::min(max_nodes, 2 * (all.records + all.lone_nodes) + 4096);
  if (all.named == 0 && all.largest_id.value < affordable) {
    keyed.key_count = all.largest_id.value + 1;
    keyed.has_gaps = true;
    return keyed;
  }

  const std::unique_ptr<Interner> interner = edges.take_names();
  const IdKind kind = all.named > 0 ? kind_of_names(comm, *interner) : IdKind::numbers;
  parallel_tasks(chunks.size(),
                 [&](std::size_t at) { intern_numbers(chunks[at], kind, *interner); });
  interner->seal();
  Buffer<std::uint32_t> index_of;
  keyed.key_count = keyed.dictionary.emplace(comm, kind, *interner, index_of).size();
  parallel_tasks(chunks.size(), [&](std::size_t at) {
    for (std::uint32_t& end : std::span(chunks[at].words.data(), 2 * chunks[at].size)) {
      end = index_of[end];
    }
  });
  return keyed;
}

}  // namespace sixhop
