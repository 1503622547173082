#include "sixhop/engine/graph.hpp"

#include <stdexcept>

namespace sixhop {

const Buffer<double>& Graph::weights(Side side) const {
  for (const WeightRule rule : sixhop::weight_rules) {
    if (parts_.rules[rule]) return adjacency(side).weights[rule];
  }
  throw std::logic_error("this program needs weights, but the graph was loaded without them");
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

std::vector<std::string> Graph::ids_of(const std::vector<Index>& indices) const {
  std::vector<std::size_t> answered;
  TextList texts;
  for (std::size_t at = 0; at < indices.size(); ++at) {
    if (!indices_.contains(indices[at])) continue;
    answered.push_back(at);
    texts.push_back(ids().text(indices[at] - indices_.begin));
  }
  answered = comm().concatenate(answered);
  texts = texts.concatenated(comm());
  std::vector<std::string> result(indices.size());
  for (std::size_t at = 0; at < answered.size(); ++at) result[answered[at]] = texts[at];
  return result;
}

}  // namespace sixhop
