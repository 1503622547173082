// The tables that describe one sample. All calls are collective.
#pragma once

#include "sixhop/algorithms/sampling/degree_estimates.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

inline constexpr std::array<std::string_view, 5> design_names{"star", "induced", "snowball",
                                                              "reweighted", "metropolis"};

inline std::string name_of(Design design) {
  return std::string(design_names.at(static_cast<std::size_t>(design)));
}

/// The nodes that a design samples from, and the truth about them.
struct Frame {
  template <class Chosen>
  Frame(const Graph& graph, Chosen chosen)
      : nodes(graph, chosen),
        degrees(histogram(graph.comm(), static_cast<Node>(nodes.mine().size()), [&](Node at) {
          return graph.degree(nodes.node(nodes.mine().begin + at));
        })) {
    double beyond = 0;
    for (const auto& [degree, count] : std::views::reverse(degrees)) {
      mean += static_cast<double>(degree * count) / static_cast<double>(nodes.size());
      beyond += static_cast<double>(count);
      tail[degree] = beyond / static_cast<double>(nodes.size());
    }
  }

  [[nodiscard]] double share_from(Count degree) const {
    return degree > tail.rbegin()->first ? 0 : tail.lower_bound(degree)->second;
  }

  NodeSubset nodes;
  Histogram degrees;
  std::map<Count, double> tail;
  double mean = 0;
};

[[nodiscard]] Table tabulate_nodes(const Graph& graph, Design design, const Sample& sample);
[[nodiscard]] Table tabulate_edges(const Graph& graph, Design design, const Sample& sample);
[[nodiscard]] Table tabulate_degrees(const Comm& comm, Design design,
                                     const std::vector<DegreeTail>& tail, const Frame& frame,
                                     bool has_intervals);

}  // namespace sixhop
