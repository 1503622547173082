#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sixhop/engine/text_list.hpp"

namespace sixhop {

/// What a graph's ids are, which fixes their order.
enum class IdKind : std::uint8_t {
  numbers,         ///< all are plain unsigned 64-bit integers
  signed_numbers,  ///< all are plain 64-bit integers and some are negative; held as text
  names,           ///< anything else; ordered by their bytes
};

/// The value of `text` if printing that gives `text` back: no sign, no leading zero.
[[nodiscard]] std::optional<std::uint64_t> plain_number(std::string_view text);
[[nodiscard]] bool is_plain_integer(std::string_view text);
/// Whether id `left` comes before id `right`. Both must be of this kind.
[[nodiscard]] bool id_less(IdKind kind, std::string_view left, std::string_view right);

/// The ids of one rank's nodes, in order, as the user typed them.
class NodeIds {
 public:
  NodeIds() = default;
  /// The numbers in `consecutive`, which take no memory.
  explicit NodeIds(Range consecutive) : consecutive_(consecutive) {}
  explicit NodeIds(std::vector<std::uint64_t> numbers);
  NodeIds(IdKind kind, TextList texts) : kind_(kind), texts_(std::move(texts)) {}

  [[nodiscard]] IdKind kind() const { return kind_; }
  [[nodiscard]] std::size_t size() const {
    return consecutive_.size() + numbers_.size() + texts_.size();
  }
  /// Only for `IdKind::numbers`.
  [[nodiscard]] std::uint64_t number(std::size_t position) const {
    return numbers_.empty() ? consecutive_.begin + position : numbers_[position];
  }
  /// Empty for `IdKind::numbers`.
  [[nodiscard]] const TextList& texts() const { return texts_; }
  [[nodiscard]] std::string text(std::size_t position) const;

  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;
  /// How many of these ids come before `id` or equal it.
  [[nodiscard]] std::size_t count_up_to(std::string_view id) const;
  /// The ids at these ascending positions.
  [[nodiscard]] NodeIds select(const std::vector<Node>& positions) const;

 private:
  IdKind kind_ = IdKind::numbers;
  Range consecutive_;
  std::vector<std::uint64_t> numbers_;
  TextList texts_;
};

/// Says which rank to ask about an id.
class IdDirectory {
 public:
  /// Collective.
  IdDirectory(const Comm& comm, const NodeIds& ids);

  [[nodiscard]] std::size_t owner(std::string_view id) const;

 private:
  NodeIds first_ids_;
  std::vector<std::size_t> ranks_;
};

}  // namespace sixhop
