// Exchanges about some of the nodes that ranks share. All are collective.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sixhop/engine/graph.hpp"
#include "sixhop/engine/parcel.hpp"
#include "sixhop/engine/sort.hpp"

namespace sixhop {

/// Calls `receive(node, take(ghost))` on the owner of each of `ghosts`, which must be distinct and
/// in the lists of `side`. It uses up `ghosts` before it first calls `receive`.
template <class Value, class Take, class Receive>
void send_to_owners(const Graph& graph, Side side, std::span<Node> ghosts, Take take,
                    Receive receive) {
  if (graph.comm().size() == 1) return;
  sort_numbers(ghosts);
  const Halo::Links& links = graph.halo().links(side);
  std::vector<std::string> parcels;
  auto next = ghosts.begin();
  for (const Halo::Link& link : links) {
    const auto first = static_cast<Node>(link.ghosts.begin);
    const std::span offsets(next, std::lower_bound(next, ghosts.end(), link.ghosts.end));
    for (Node& node : offsets) node -= first;
    parcels.push_back(Parcel<Value>::pack(offsets, link.ghosts.size(),
                                          [&](Node offset) { return take(first + offset); }));
    next = offsets.end();
  }
  parcels = graph.comm().all_to_all(std::move(parcels));
  for (std::size_t peer = 0; peer < links.size(); ++peer) {
    const Range mirrors = links[peer].mirrors;
    Parcel<Value>::unpack(parcels[peer], mirrors.size(), [&](std::size_t offset, Value value) {
      receive(graph.halo().mirrored[mirrors.begin + offset], value);
    });
  }
}

/// Sets in `marks` the owned nodes that are in the lists of `side` of any rank's `nodes`. Those of
/// this rank have `arcs` arcs.
void mark_neighbours(const Graph& graph, Side side, const Bitmap& nodes, Count arcs, Bitmap& marks);

/// Sets the bits of the ghosts in the lists of `side` whose owners have set theirs.
void show_to_ghosts(const Graph& graph, Side side, Bitmap& bits);

/// As above, and copies those nodes' `values` to their ghosts, in rounds of bounded size.
template <class Value>
void show_to_ghosts(const Graph& graph, Side side, Bitmap& bits, Value* values) {
  const Comm& comm = graph.comm();
  if (comm.size() == 1) return;
  show_to_ghosts(graph, side, bits);
  const Halo::Links& links = graph.halo().links(side);
  std::vector<std::vector<Node>> senders(comm.size());
  std::vector<std::vector<Node>> ghosts(comm.size());
  parallel_tasks(comm.size(), [&](std::size_t peer) {
    const Range mirrors = links[peer].mirrors;
    for (const Node node :
         std::span(graph.halo().mirrored).subspan(mirrors.begin, mirrors.size())) {
      if (bits.test(node)) senders[peer].push_back(node);
    }
    bits.for_each(links[peer].ghosts,
                  [&](std::size_t ghost) { ghosts[peer].push_back(static_cast<Node>(ghost)); });
  });
  std::size_t longest = 0;
  for (const std::vector<Node>& list : senders) longest = std::max(longest, list.size());
  longest = comm.max(longest);

  constexpr std::size_t round_bytes = std::size_t{1} << 20;
  const std::size_t step = std::min(longest, divide_up(round_bytes, comm.size() * sizeof(Value)));
  Buffer<Value> outgoing(step * comm.size());
  Buffer<Value> incoming(step * comm.size());
  std::vector<std::span<const std::byte>> sends(comm.size());
  std::vector<std::span<std::byte>> receives(comm.size());
  for (std::size_t done = 0; done < longest; done += step) {
    const auto part = [&](const std::vector<Node>& list) {
      const std::span rest = std::span(list).subspan(std::min(done, list.size()));
      return rest.first(std::min(step, rest.size()));
    };
    parallel_tasks(comm.size(), [&](std::size_t peer) {
      Value* next = outgoing.data() + peer * step;
      sends[peer] = std::as_bytes(std::span(next, part(senders[peer]).size()));
      for (const Node node : part(senders[peer])) *next++ = values[node];
      receives[peer] = std::as_writable_bytes(
          std::span(incoming.data() + peer * step, part(ghosts[peer]).size()));
    });
    comm.exchange(sends, receives);
    parallel_tasks(comm.size(), [&](std::size_t peer) {
      const Value* next = incoming.data() + peer * step;
      for (const Node ghost : part(ghosts[peer])) values[ghost] = *next++;
    });
  }
}

}  // namespace sixhop
