// Reductions over the whole graph whose results do not depend on the rank or thread count.
#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <vector>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/sort.hpp"

namespace sixhop {

/// A sum that comes out the same in any order, for terms whose sizes add up to less than 4.
/// Each term is split over two fixed grids, on which additions are exact (Demmel and Nguyen 2013).
class ExactSum {
 public:
  ExactSum() = default;
  explicit ExactSum(double term)
      : coarse_(snap(term, 0x1.8p3)), fine_(snap(term - coarse_, 0x1.8p-17)) {}

  ExactSum& operator+=(const ExactSum& other) {
    coarse_ += other.coarse_;
    fine_ += other.fine_;
    return *this;
  }

  [[nodiscard]] double value() const { return coarse_ + fine_; }

 private:
  static double snap(double term, double grid) { return (term + grid) - grid; }

  double coarse_ = 0;
  double fine_ = 0;
};

/// Keeps the largest term, under the name `+=` that reductions use.
template <class T>
struct Largest {
  T value = std::numeric_limits<T>::lowest();

  Largest& operator+=(const Largest& other) {
    value = std::max(value, other.value);
    return *this;
  }
};

template <class Term>
auto max_over_nodes(const Graph& graph, Term term) {
  using Value = std::invoke_result_t<Term&, Node>;
  return sum_over_nodes(graph, [&](Node node) { return Largest<Value>{term(node)}; }).value;
}

/// How many nodes have each value.
using Histogram = std::map<Count, Count>;

/// Collective: counts the items of all ranks by `value(item)`. This rank has `items`.
template <class Value>
Histogram histogram(const Comm& comm, Node items, Value value) {
  PerThread<Histogram> parts;
  parallel_ranges(items, 4 * default_grain, [&](Range range) {
    Histogram& part = parts.mine();
    // Neighbouring nodes often have one value, and would wait on one counter.
    std::array<std::array<Node, 4>, 256> small{};
    for (auto node = static_cast<Node>(range.begin); node < range.end; ++node) {
      if (const Count one = value(node); one < small.size()) {
        ++small[one][node % 4];
      } else {
        ++part[one];
      }
    }
    for (std::size_t at = 0; at < small.size(); ++at) {
      const Count nodes = std::accumulate(small[at].begin(), small[at].end(), Count{0});
      if (nodes > 0) part[at] += nodes;
    }
  });
  std::vector<std::array<Count, 2>> rows;
  parts.each([&](const Histogram& part) {
    for (const auto& [one, nodes] : part) rows.push_back({one, nodes});
  });
  Histogram whole;
  for (const auto& [one, nodes] : comm.concatenate(rows)) whole[one] += nodes;
  return whole;
}

/// Collective: counts the nodes by `value(node)`.
template <class Value>
Histogram histogram(const Graph& graph, Value value) {
  return histogram(graph.comm(), graph.owned(), value);
}

struct NodeGroup {
  __uint128_t sum = 0;
  Count nodes = 0;
  Count key = 0;
};

/// Collective: groups the nodes by `key(node)`, and adds up their `term(node)`, a whole number.
template <class Key, class Term>
std::map<Count, NodeGroup> sum_by(const Graph& graph, Key key, Term term) {
  using Groups = std::map<Count, NodeGroup>;
  const auto merge = [](Groups& groups, const NodeGroup& more) {
    NodeGroup& group = groups[more.key];
    group = {group.sum + more.sum, group.nodes + more.nodes, more.key};
  };
  PerThread<Groups> parts;
  parallel_ranges(graph.owned(), 4 * default_grain, [&](Range range) {
    std::array<NodeGroup, 512> small{};
    for (auto node = static_cast<Node>(range.begin); node < range.end; ++node) {
      if (const Count one = key(node); one < small.size()) {
        small[one] = {small[one].sum + term(node), small[one].nodes + 1, one};
      } else {
        merge(parts.mine(), {term(node), 1, one});
      }
    }
    for (const NodeGroup& group : small) {
      if (group.nodes > 0) merge(parts.mine(), group);
    }
  });
  std::vector<NodeGroup> rows;
  parts.each([&](const Groups& part) {
    for (const auto& entry : part) rows.push_back(entry.second);
  });
  Groups whole;
  for (const NodeGroup& group : graph.comm().concatenate(rows)) merge(whole, group);
  return whole;
}

struct ScoredNode {
  Index index;
  double score;
};

/// Collective: the node with the highest `score(node)`, a 32-bit number; ties go by id.
template <class Score>
Index best_node(const Graph& graph, Score score) {
  return ~low_half(max_over_nodes(graph, [&](Node node) {
    return pack(score(node), ~static_cast<std::uint32_t>(graph.index(node)));
  }));
}

/// Collective: the `count` nodes with the highest `score(node)`, best first; ties go by id.
template <class Score>
std::vector<ScoredNode> top_nodes(const Graph& graph, std::size_t count, Score score) {
  if (count == 0) return {};
  const auto keep_best = [count](std::vector<ScoredNode>& nodes) {
    std::ranges::sort(nodes, [](const ScoredNode& left, const ScoredNode& right) {
      return left.score != right.score ? left.score > right.score : left.index < right.index;
    });
    nodes.resize(std::min(count, nodes.size()));
  };
  struct Candidates {
    std::vector<ScoredNode> nodes;
    ScoredNode worst{0, -infinity};
  };
  PerThread<Candidates> candidates;
  parallel_ranges(graph.owned(), default_grain, [&](Range range) {
    Candidates& mine = candidates.mine();
    for (auto node = static_cast<Node>(range.begin); node < range.end; ++node) {
      const double value = score(node);
      if (value < mine.worst.score) continue;
      mine.nodes.push_back({graph.index(node), value});
      if (mine.nodes.size() / 2 <= count) continue;
      keep_best(mine.nodes);
      mine.worst = mine.nodes.back();
    }
  });
  std::vector<ScoredNode> best;
  candidates.each([&](const Candidates& part) { best.append_range(part.nodes); });
  keep_best(best);
  best = graph.comm().concatenate(best);
  keep_best(best);
  return best;
}

}  // namespace sixhop
