#include "sixhop/engine/node_ids.hpp"

#include <charconv>
#include <ranges>

namespace sixhop {

std::optional<std::uint64_t> plain_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '0') return std::nullopt;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

bool is_plain_integer(std::string_view text) {
  if (!text.starts_with('-')) return plain_number(text).has_value();
  const std::optional<std::uint64_t> size = plain_number(text.substr(1));
  return size && *size > 0 && *size <= std::uint64_t{1} << 63;
}

bool id_less(IdKind kind, std::string_view left, std::string_view right) {
  if (kind == IdKind::names) return left < right;
  const bool negative = left.starts_with('-');
  if (negative != right.starts_with('-')) return negative;
  if (negative) std::swap(left, right);
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

NodeIds::NodeIds(std::vector<std::uint64_t> numbers) {
  if (numbers.empty()) return;
  if (numbers.back() - numbers.front() == numbers.size() - 1) {
    consecutive_ = {numbers.front(), numbers.front() + numbers.size()};
  } else {
    numbers_ = std::move(numbers);
  }
}

std::string NodeIds::text(std::size_t position) const {
  return kind_ == IdKind::numbers ? std::to_string(number(position))
                                  : std::string(texts_[position]);
}

std::size_t NodeIds::count_up_to(std::string_view id) const {
  const auto count_while = [&](auto holds) {
    const std::ranges::iota_view<Node, Node> positions(0, static_cast<Node>(size()));
    return static_cast<std::size_t>(std::ranges::partition_point(positions, holds) -
                                    positions.begin());
  };
  if (kind_ == IdKind::numbers) {
    const std::optional<std::uint64_t> value = plain_number(id);
    return value ? count_while([&](Node at) { return number(at) <= *value; }) : 0;
  }
  return count_while([&](Node at) { return !id_less(kind_, id, texts_[at]); });
}

std::optional<std::size_t> NodeIds::find(std::string_view id) const {
  const std::size_t count = count_up_to(id);
  if (count == 0) return std::nullopt;
  const bool found =
      kind_ == IdKind::numbers ? plain_number(id) == number(count - 1) : texts_[count - 1] == id;
  return found ? std::optional(count - 1) : std::nullopt;
}

NodeIds NodeIds::select(const std::vector<Node>& positions) const {
  if (kind_ == IdKind::numbers) {
    std::vector<std::uint64_t> numbers;
    numbers.reserve(positions.size());
    for (const Node position : positions) numbers.push_back(number(position));
    return NodeIds(std::move(numbers));
  }
  TextList texts;
  for (const Node position : positions) texts.push_back(texts_[position]);
  return {kind_, std::move(texts)};
}

IdDirectory::IdDirectory(const Comm& comm, const NodeIds& ids) {
  TextList first;
  if (ids.size() > 0) {
    first.push_back(ids.text(0));
    ranks_.push_back(comm.rank());
  }
  ranks_ = comm.concatenate(ranks_);
  first_ids_ = NodeIds(ids.kind() == IdKind::names ? IdKind::names : IdKind::signed_numbers,
                       first.concatenated(comm));
}

std::size_t IdDirectory::owner(std::string_view id) const {
  const std::size_t count = first_ids_.count_up_to(id);
  return count == 0 ? 0 : ranks_[count - 1];
}

}  // namespace sixhop
