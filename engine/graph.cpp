#include "sixhop/engine/graph.hpp"

#include <stdexcept>

#include "sixhop/engine/memory.hpp"

namespace sixhop {

const Buffer<double>& Graph::weights(Side side) const {
  for (const WeightRule rule : sixhop::weight_rules) {
    if (parts_.rules[rule]) return adjacency(side).weights[rule];
  }
  throw std::logic_error("this program needs weights, but the graph was loaded without them");
}

void Graph::require_memory(std::string_view purpose, double bytes_per_node,
                           double bytes_per_ghost) const {
  const auto nodes = static_cast<double>(node_count());
  const auto ghosts = static_cast<double>(comm().sum<Count>(visible() - owned()));
  sixhop::require_memory(comm(), purpose,
                         {.bytes = nodes * bytes_per_node + ghosts * bytes_per_ghost,
                          .bytes_per_ghost = bytes_per_ghost + sizeof(Node),
                          .nodes = nodes,
                          .arcs = 2 * static_cast<double>(facts().edges)});
}

std::vector<Range> Graph::batches_by_position(Side side, Count arcs) const {
  std::vector<Range> batches;
  Count filled = arcs;
  for (std::size_t position = 0; position < owned(); ++position) {
    if (filled >= arcs) {
      batches.push_back({position, position});
      filled = 0;
    }
    filled += 1 + adjacency(side).degree(node_at(position));
    ++batches.back().end;
  }
  return batches;
}

Buffer<std::uint32_t> Graph::visible_indices() const {
  Buffer<std::uint32_t> indices(visible());
  parallel_for(owned(), [&](std::size_t node) {
    indices[node] = static_cast<std::uint32_t>(index(static_cast<Node>(node)));
  });
  halo().share(comm(), halo().all, indices.data());
  return indices;
}

std::optional<Index> Graph::index_of(std::string_view id) const {
  const std::optional<std::size_t> position = ids().find(id);
  const Index index = comm().min<Index>(position ? indices_.begin + *position : node_count());
  return index < node_count() ? std::optional(index) : std::nullopt;
}

std::vector<std::string> Graph::texts_of(
    const std::vector<Index>& indices, absl::FunctionRef<std::string(std::size_t)> text_at) const {
  std::vector<std::size_t> answered;
  TextList texts;
  for (std::size_t at = 0; at < indices.size(); ++at) {
    if (!indices_.contains(indices[at])) continue;
    answered.push_back(at);
    texts.push_back(text_at(indices[at] - indices_.begin));
  }
  answered = comm().concatenate(answered);
  texts = texts.concatenated(comm());
  std::vector<std::string> result(indices.size());
  for (std::size_t at = 0; at < answered.size(); ++at) result[answered[at]] = texts[at];
  return result;
}

}  // namespace sixhop
