#include "sixhop/engine/id_list.hpp"

#include "sixhop/engine/owner_query.hpp"

namespace sixhop {

IdList fetch_ids(const Graph& graph, std::span<const std::uint32_t> indices) {
  const NodeIds& ids = graph.ids();
  const OwnerQuery query(graph.comm(), graph.partition(), indices);
  IdList list{ids.kind()};
  if (ids.kind() == IdKind::numbers) {
    list.numbers.resize(indices.size());
    query.answer([&](std::size_t position) { return ids.number(position); }, list.numbers.data());
  } else {
    list.texts = query.answer(ids.texts());
  }
  return list;
}

}  // namespace sixhop
