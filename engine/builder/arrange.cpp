#include "sixhop/engine/builder/arrange.hpp"

#include <numeric>

namespace sixhop {
namespace {

constexpr std::size_t window_rows = 4096;
constexpr std::size_t isolated_class = 9;
constexpr std::size_t gap_class = 10;

using ClassCounts = std::array<Node, gap_class + 1>;

class Classifier {
 public:
  Classifier(const ListedArcs& arcs, const Bitmap* named) : arcs_(&arcs), named_(named) {
    const Count linked = parallel_sum(
        arcs.out.degrees.size(), [&](std::size_t row) -> Count { return degree(row) > 0 ? 1 : 0; });
    mean_degree_ = std::max<Count>(1, (arcs.out.size + arcs.in.size) / std::max<Count>(1, linked));
  }

  [[nodiscard]] Count degree(std::size_t row) const {
    return Count{arcs_->out.degrees[row]} +
           (arcs_->in.degrees.empty() ? 0 : arcs_->in.degrees[row]);
  }

  /// Each class spans a factor of two, from 64 times the mean down to half of it.
  [[nodiscard]] std::size_t class_of(std::size_t row) const {
    const Count arcs = degree(row);
    if (arcs == 0) return named_ == nullptr || named_->test(row) ? isolated_class : gap_class;
    const std::size_t doublings = std::bit_width(2 * arcs / mean_degree_);
    return isolated_class - 1 - std::min(doublings, isolated_class - 1);
  }

  /// Orders a window's rows by the length of the list that pulling reads, longest first.
  void order(Range rows, std::span<std::uint16_t> ordered) const {
    const Rows& pulled = arcs_->in.degrees.empty() ? arcs_->out : arcs_->in;
    const auto rank = [&](std::size_t row) { return 255 - std::min(pulled.degrees[row], 255U); };
    std::array<std::uint16_t, 257> starts{};
    for (std::size_t row = rows.begin; row < rows.end; ++row) ++starts[rank(row) + 1];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      ordered[starts[rank(row)]++] = static_cast<std::uint16_t>(row - rows.begin);
    }
  }

 private:
  const ListedArcs* arcs_;
  const Bitmap* named_;
  Count mean_degree_;
};

}  // namespace

Arrangement arrange_nodes(const ListedArcs& arcs, const Bitmap* named) {
  const Classifier classifier(arcs, named);
  const std::size_t row_count = arcs.out.degrees.size();
  std::vector<ClassCounts> next_node(divide_up(row_count, window_rows));
  Buffer<std::uint8_t> classes(row_count);
  parallel_ranges(row_count, window_rows, [&](Range rows) {
    ClassCounts counts{};
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      classes[row] = static_cast<std::uint8_t>(classifier.class_of(row));
      ++counts[classes[row]];
    }
    next_node[rows.begin / window_rows] = counts;
  });

  Arrangement result;
  Node owned = 0;
  for (std::size_t group = 0; group < gap_class; ++group) {
    if (group == isolated_class) result.linked = owned;
    for (ClassCounts& counts : next_node) owned += std::exchange(counts[group], owned);
  }
  Node gaps = 0;
  for (ClassCounts& counts : next_node) gaps += std::exchange(counts[gap_class], gaps);

  result.node_of_row = Buffer<Node>(row_count);
  result.position_of_node = Buffer<Node>(owned);
  result.node_at_position = Buffer<Node>(owned);
  parallel_ranges(row_count, window_rows, [&](Range rows) {
    ClassCounts next = next_node[rows.begin / window_rows];
    auto position = static_cast<Node>(rows.begin - next[gap_class]);
    std::array<std::uint16_t, window_rows> ordered{};
    classifier.order(rows, ordered);
    for (const std::uint16_t offset : std::span(ordered).first(rows.size())) {
      const std::size_t group = classes[rows.begin + offset];
      result.node_of_row[rows.begin + offset] = group == gap_class ? no_node : next[group]++;
    }
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      const Node node = result.node_of_row[row];
      if (node == no_node) continue;
      result.position_of_node[node] = position;
      result.node_at_position[position++] = node;
    }
  });
  return result;
}

}  // namespace sixhop
