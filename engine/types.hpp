#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace sixhop {

/// A node as one rank sees it: a position in that rank's arrays. It means nothing elsewhere.
using Node = std::uint32_t;
/// A node's position among the sorted ids of the whole graph; the same on any rank count.
using Index = std::uint64_t;
using Count = std::uint64_t;

inline constexpr Node no_node = std::numeric_limits<Node>::max();
inline constexpr Count max_nodes = no_node;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The half-open interval [begin, end).
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::size_t value) const { return value - begin < size(); }
};

constexpr std::size_t divide_up(std::size_t count, std::size_t size) {
  return (count + size - 1) / size;
}

/// Part `part` of `count` items cut into `parts` near-equal runs.
constexpr Range even_part(std::size_t count, std::size_t part, std::size_t parts) {
  const auto cut = [&](std::size_t at) { return count / parts * at + count % parts * at / parts; };
  return {cut(part), cut(part + 1)};
}

}  // namespace sixhop
