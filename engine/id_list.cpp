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

std::vector<std::uint32_t> find_indices(const Graph& graph, std::span<const TextList> lists) {
  const Comm& comm = graph.comm();
  const IdDirectory directory(comm, graph.ids());
  std::vector<TextList> asked(comm.size());
  std::vector<std::uint32_t> indices;
  for (const TextList& ids : lists) {
    for (std::size_t at = 0; at < ids.size(); ++at)
      asked[indices.emplace_back(comm.size() > 1 ? directory.owner(ids[at]) : 0)].push_back(
          ids[at]);
  }
  std::vector<std::vector<std::uint32_t>> replies;
  for (const TextList& ids : TextList::all_to_all(comm, std::move(asked))) {
    std::vector<std::uint32_t>& reply = replies.emplace_back(ids.size());
    parallel_for(ids.size(), [&](std::size_t at) {
      reply[at] =
          static_cast<std::uint32_t>(graph.indices().begin + graph.ids().find(ids[at]).value());
    });
  }
  replies = comm.all_to_all(std::move(replies));
  std::vector<std::size_t> used(comm.size());
  for (std::uint32_t& owner : indices) owner = replies[owner][used[owner]++];
  return indices;
}

}  // namespace sixhop
