#include "sixhop/engine/builder/dictionary.hpp"

#include <boost/endian/conversion.hpp>
#include <boost/sort/block_indirect_sort/block_indirect_sort.hpp>
#include <charconv>

namespace sixhop {
namespace {

/// An id to sort. Most comparisons end at `lead`, without fetching the text.
struct Item {
  std::uint64_t lead;
  std::uint32_t list;
  std::uint32_t at;
};

std::uint64_t leading_bytes(std::string_view text) {
  std::array<unsigned char, 8> bytes{};
  std::copy_n(text.begin(), std::min(text.size(), bytes.size()), bytes.begin());
  return boost::endian::load_big_u64(bytes.data());
}

std::uint64_t leading_value(std::string_view integer) {
  std::int64_t value = std::numeric_limits<std::int64_t>::max();  // kept if it is out of range
  std::from_chars(integer.data(), integer.data() + integer.size(), value);
  return static_cast<std::uint64_t>(value) ^ (std::uint64_t{1} << 63);
}

bool comes_before(IdKind kind, std::string_view left, std::string_view right) {
  return kind == IdKind::signed_numbers ? id_less(kind, left, right) : left < right;
}

template <class TextOf>
void sort_items(std::vector<Item>& items, IdKind kind, TextOf text_of) {
  if (items.empty()) return;
  // URLs all begin alike.
  std::string_view common = text_of(items[0]);
  for (const Item& item : items) {
    if (common.empty()) break;
    common = {common.begin(), std::ranges::mismatch(common, text_of(item)).in1};
  }
  parallel_for(items.size(), [&](std::size_t at) {
    const std::string_view text = text_of(items[at]);
    items[at].lead = kind == IdKind::signed_numbers ? leading_value(text)
                                                    : leading_bytes(text.substr(common.size()));
  });
  boost::sort::block_indirect_sort(
      items.begin(), items.end(),
      [&](const Item& left, const Item& right) {
        if (left.lead != right.lead) return left.lead < right.lead;
        return comes_before(kind, text_of(left), text_of(right));
      },
      static_cast<std::uint32_t>(thread_count()));
}

std::vector<Item> sort_lists(const std::vector<TextList>& lists, IdKind kind) {
  std::vector<Item> items;
  for (std::uint32_t list = 0; list < lists.size(); ++list) {
    for (std::uint32_t at = 0; at < lists[list].size(); ++at) items.push_back({0, list, at});
  }
  sort_items(items, kind, [&](const Item& item) { return lists[item.list][item.at]; });
  return items;
}

/// Collective: ids that cut those of all ranks into one run for each.
std::vector<std::string> choose_splitters(const Comm& comm, IdKind kind, const Interner& met) {
  if (comm.size() == 1) return {};
  constexpr Count samples_per_rank = 128;
  // Interned numbers follow a hash, so every so-manyth one is a fair sample.
  const Count stride = comm.sum<Count>(met.bound()) / (samples_per_rank * comm.size()) | 1;
  TextList mine;
  met.for_each([&](std::uint32_t number, std::string_view text) {
    if (number % stride == 0) mine.push_back(text);
  });
  const std::vector<TextList> samples{mine.concatenated(comm)};
  const std::vector<Item> sorted = sort_lists(samples, kind);
  std::vector<std::string> splitters;
  for (std::size_t rank = 1; rank < comm.size() && !sorted.empty(); ++rank) {
    splitters.emplace_back(samples[0][sorted[rank * sorted.size() / comm.size()].at]);
  }
  return splitters;
}

}  // namespace

Dictionary::Dictionary(const Comm& comm, IdKind kind, const Interner& met,
                       Buffer<std::uint32_t>& index_of)
    : kind_(kind) {
  const std::vector<std::string> splitters = choose_splitters(comm, kind, met);
  std::vector<TextList> lists(comm.size());
  std::vector<std::vector<std::uint32_t>> asked(comm.size());
  met.for_each([&](std::uint32_t number, std::string_view text) {
    const auto after = std::ranges::partition_point(
        splitters, [&](const std::string& cut) { return !comes_before(kind, text, cut); });
    const auto holder = static_cast<std::size_t>(after - splitters.begin());
    lists[holder].push_back(text);
    asked[holder].push_back(number);
  });
  lists = TextList::all_to_all(comm, std::move(lists));

  std::vector<std::vector<std::uint32_t>> positions;
  positions.reserve(lists.size());
  for (const TextList& list : lists) positions.emplace_back(list.size());
  for (const Item& item : sort_lists(lists, kind)) {
    const std::string_view text = lists[item.list][item.at];
    if (ids_.size() == 0 || ids_[ids_.size() - 1] != text) ids_.push_back(text);
    positions[item.list][item.at] = static_cast<std::uint32_t>(ids_.size() - 1);
  }
  holders_ = Partition::of_counts(comm, ids_.size());
  if (size() > max_nodes) {
    throw bad_input("the graph has {} nodes; the limit is {}", size(), max_nodes);
  }

  positions = comm.all_to_all(std::move(positions));
  index_of = Buffer<std::uint32_t>(met.bound());
  for (std::size_t holder = 0; holder < comm.size(); ++holder) {
    const auto first = static_cast<std::uint32_t>(holders_.range(holder).begin);
    parallel_for(asked[holder].size(), [&](std::size_t at) {
      index_of[asked[holder][at]] = first + positions[holder][at];
    });
  }
}

NodeIds Dictionary::hand_out(const Comm& comm, const Partition& owners) && {
  TextList mine = std::move(ids_);
  if (comm.size() > 1) {
    std::vector<TextList> lists(comm.size());
    const Index first = holders_.range(comm.rank()).begin;
    for (std::size_t at = 0; at < mine.size(); ++at) {
      lists[owners.owner(first + at)].push_back(mine[at]);
    }
    mine = {};
    for (const TextList& list : TextList::all_to_all(comm, std::move(lists))) {
      for (std::size_t at = 0; at < list.size(); ++at) mine.push_back(list[at]);
    }
  }
  if (kind_ != IdKind::numbers) return {kind_, std::move(mine)};
  std::vector<std::uint64_t> numbers(mine.size());
  parallel_for(numbers.size(), [&](std::size_t at) { numbers[at] = leading_bytes(mine[at]); });
  return NodeIds(std::move(numbers));
}

}  // namespace sixhop
