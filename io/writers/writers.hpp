// The text formats that sixhop writes. All calls are collective. Edges come in the order of ids,
// with their weights if the graph has any. A writer throws if its format cannot hold the edges.
#pragma once

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/text/text_writer.hpp"

namespace sixhop {

/// Is near the top of each file, unless that is an edge list.
inline constexpr std::string_view writer_mark = "written by sixhop";

/// The heading is all comments, which other tools skip.
void write_edge_list(const Graph& graph, SharedText& file, char delimiter);
/// These two number the nodes from 1, in the order of ids.
void write_matrix_market(const Graph& graph, SharedText& file);
void write_metis(const Graph& graph, SharedText& file);
void write_graphml(const Graph& graph, SharedText& file);

/// Appends what `write(text, node)` gives for each owned node, in the order of ids.
template <class Write>
void append_by_node(const Graph& graph, SharedText& file, Write write) {
  const std::vector<Range> batches = graph.batches_by_position(Side::out, Count{1} << 16);
  file.append(batches.size(), [&](std::size_t batch, TextBlock& text) {
    for (std::size_t position = batches[batch].begin; position < batches[batch].end; ++position)
      write(text, graph.node_at(position));
  });
}

/// Appends what `write(text, source, target, weight or null)` gives for each edge, once. An
/// undirected edge starts at its lesser end. `indices` are the graph's `visible_indices`.
template <class Write>
void append_by_edge(const Graph& graph, const Buffer<std::uint32_t>& indices, SharedText& file,
                    Write write) {
  const Adjacency& lists = graph.adjacency(Side::out);
  const double* const weights = graph.weighted() ? graph.weights(Side::out).data() : nullptr;
  append_by_node(graph, file, [&](TextBlock& text, Node source) {
    const Range arcs = lists.arcs(source);
    for (Count arc = arcs.begin; arc < arcs.end; ++arc) {
      __builtin_prefetch(&indices[lists.targets[arc + 16]]);
      const Node target = lists.targets[arc];
      if (graph.directed() || indices[source] <= indices[target])
        write(text, source, target, weights != nullptr ? weights + arc : nullptr);
    }
  });
}

}  // namespace sixhop
