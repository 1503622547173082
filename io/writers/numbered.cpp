// Matrix Market and METIS.
#include <cmath>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/io/writers/writers.hpp"

namespace sixhop {
namespace {

void require_fit_for_metis(const Graph& graph, const std::string& name) {
  const auto refuse = [&](std::string_view what, std::string_view option) {
    throw bad_input("{}: METIS cannot hold {}; give {}, or choose another format", name, what,
                    option);
  };
  if (graph.directed()) refuse("direction", "--undirected");
  if (graph.facts().self_loops > 0) refuse("loops", "--no-loops");
  if (!graph.weighted()) return;
  const Buffer<double>& weights = graph.weights(Side::out);
  const Count unfit = parallel_sum(graph.adjacency(Side::out).arc_count(), [&](std::size_t arc) {
    const bool fits =
        weights[arc] >= 1 && weights[arc] < 0x1p53 && weights[arc] == std::floor(weights[arc]);
    return Count{!fits};
  });
  if (graph.comm().any(unfit > 0))
    refuse("weights other than whole numbers from 1", "--unweighted");
}

}  // namespace

void write_matrix_market(const Graph& graph, SharedText& file) {
  file.append(fmt::format("%%MatrixMarket matrix coordinate {0} {1}\n% {2}\n{3} {3} {4}\n",
                          graph.weighted() ? "real" : "pattern",
                          graph.directed() ? "general" : "symmetric", writer_mark,
                          graph.node_count(), graph.facts().edges));
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  append_by_edge(graph, indices, file,
                 [&](TextBlock& text, Node row, Node column, const double* weight) {
                   // A symmetric matrix lists its lower triangle.
                   if (!graph.directed()) std::swap(row, column);
                   text.add(Count{indices[row]} + 1, ' ', Count{indices[column]} + 1);
                   if (weight != nullptr) text.add(' ', *weight);
                   text.add('\n');
                 });
}

void write_metis(const Graph& graph, SharedText& file) {
  require_fit_for_metis(graph, file.name());
  file.append(fmt::format("% {}\n{} {}{}\n", writer_mark, graph.node_count(), graph.facts().edges,
                          graph.weighted() ? " 1" : ""));
  const Adjacency& lists = graph.adjacency(Side::out);
  const double* const weights = graph.weighted() ? graph.weights(Side::out).data() : nullptr;
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  append_by_node(graph, file, [&](TextBlock& text, Node node) {
    const Range arcs = lists.arcs(node);
    for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
      if (arc > arcs.begin) text.add(' ');
      text.add(Count{indices[lists.targets[arc]]} + 1);
      if (weights != nullptr) text.add(' ', weights[arc]);
    }
    text.add('\n');
  });
}

}  // namespace sixhop
