#include "sixhop/engine/news.hpp"

#include "sixhop/engine/combiners.hpp"
#include "sixhop/engine/node_set.hpp"

namespace sixhop {

void mark_neighbours(const Graph& graph, Side side, const Bitmap& nodes, Count arcs,
                     Bitmap& marks) {
  const Adjacency& lists = graph.adjacency(side);
  share_work(graph.linked(), arcs, [&](auto access, Range range) {
    nodes.for_each(range, [&](std::size_t node) {
      for (const Node next : lists.neighbours(static_cast<Node>(node))) marks.claim<access>(next);
    });
    return 0;
  });
  std::vector<Node> ghosts;
  marks.for_each({graph.owned(), graph.visible()}, [&](std::size_t ghost) {
    ghosts.push_back(static_cast<Node>(ghost));
    marks.reset(ghost);
  });
  send_to_owners<Signal>(
      graph, side, ghosts, [](Node) { return Signal{}; },
      [&](Node node, Signal) { marks.set(node); });
}

void show_to_ghosts(const Graph& graph, Side side, Bitmap& bits) {
  const Comm& comm = graph.comm();
  if (comm.size() == 1) return;
  const Halo::Links& links = graph.halo().links(side);
  std::vector<std::string> parcels;
  for (const Halo::Link& link : links) {
    const Node* const mirrored = graph.halo().mirrored.data() + link.mirrors.begin;
    parcels.push_back(Parcel<Signal>::pack_words(link.mirrors.size(), [&](std::size_t first) {
      const std::span nodes(mirrored + first,
                            std::min<std::size_t>(64, link.mirrors.size() - first));
      if (nodes.size() == 64 && nodes.back() - nodes[0] == 63 && std::ranges::is_sorted(nodes))
        return bits.word_from(nodes[0]);
      std::uint64_t word = 0;
      for (std::size_t bit = 0; bit < nodes.size(); ++bit)
        word |= std::uint64_t{bits.test(nodes[bit])} << bit;
      return word;
    }));
  }
  parcels = comm.all_to_all(std::move(parcels));
  for (std::size_t peer = 0; peer < comm.size(); ++peer) {
    const Range ghosts = links[peer].ghosts;
    Parcel<Signal>::unpack_into(parcels[peer], ghosts.size(), bits, ghosts.begin);
  }
}

}  // namespace sixhop
