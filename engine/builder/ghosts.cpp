#include "sixhop/engine/builder/ghosts.hpp"

#include "sixhop/engine/sort.hpp"

namespace sixhop {
namespace {

/// A peer's ghosts lie in this order, so that those of each side are one run.
enum Use : std::uint8_t { out_only, both_sides, in_only };

using Lists = std::vector<std::vector<std::uint32_t>>;

Bitmap keys_named(const Rows& rows, Count key_count) {
  Bitmap named(key_count);
  const auto mark = [&](auto access) {
    parallel_ranges(rows.size, std::size_t{1} << 18, [&](Range arcs) {
      for (std::size_t arc = arcs.begin; arc < arcs.end; ++arc) {
        if constexpr (access == Access::shared) {
          named.claim<access>(rows.keys[arc]);
        } else {
          named.set(rows.keys[arc]);
        }
      }
    });
  };
  if (thread_count() > 1) {
    mark(std::integral_constant<Access, Access::shared>());
  } else {
    mark(std::integral_constant<Access, Access::exclusive>());
  }
  return named;
}

/// A request is the number of keys of each use, then the keys in that order.
class Request {
 public:
  static constexpr std::size_t header = 3;

  static std::vector<std::uint32_t> write(const Bitmap& out, const Bitmap& in, Range keys) {
    std::vector<std::uint32_t> request(header);
    for (const Use use : {out_only, both_sides, in_only}) {
      const std::size_t before = request.size();
      for (std::size_t at = keys.begin / 64; at * 64 < keys.end; ++at) {
        const std::uint64_t word = (use == in_only ? ~out.word(at) : out.word(at)) &
                                   (use == out_only ? ~in.word(at) : in.word(at));
        for_each_bit(word & Bitmap::within(at, keys), at * 64,
                     [&](std::size_t key) { request.push_back(static_cast<std::uint32_t>(key)); });
      }
      request[use] = static_cast<std::uint32_t>(request.size() - before);
    }
    return request;
  }

  /// Where the keys of uses `first` to `last` are, when the first key is at `start`.
  static Range run(const std::vector<std::uint32_t>& request, Use first, Use last,
                   std::size_t start) {
    Range range{start, start};
    for (std::size_t use = 0; use <= last; ++use) {
      if (use < first) range.begin += request[use];
      range.end += request[use];
    }
    return range;
  }
};

/// Puts the keys of each use in the owner's order, hubs first, and returns their nodes.
std::vector<Node> answer(std::vector<std::uint32_t>& request, Index first_key,
                         const Arrangement& arrangement) {
  std::vector<Node> nodes;
  nodes.reserve(request.size());
  std::vector<std::uint64_t> pairs;
  for (const Use use : {out_only, both_sides, in_only}) {
    const Range run = Request::run(request, use, use, Request::header);
    pairs.resize(run.size());
    for (std::size_t at = 0; at < run.size(); ++at) {
      const std::uint32_t key = request[run.begin + at];
      pairs[at] = std::uint64_t{arrangement.node_of_row[key - first_key]} << 32 | key;
    }
    sort_numbers(pairs);
    for (std::size_t at = 0; at < run.size(); ++at) {
      request[run.begin + at] = static_cast<std::uint32_t>(pairs[at]);
      nodes.push_back(static_cast<Node>(pairs[at] >> 32));
    }
  }
  return nodes;
}

void set_runs(Halo& halo, std::size_t peer, Range Halo::Link::* part,
              const std::vector<std::uint32_t>& request, std::size_t start) {
  halo.out[peer].*part = Request::run(request, out_only, both_sides, start);
  halo.in[peer].*part = Request::run(request, both_sides, in_only, start);
  halo.all[peer].*part = Request::run(request, out_only, in_only, start);
}

/// Collective: returns the keys of this rank's ghosts by owner, as answered requests.
Lists agree_on_ghosts(const Comm& comm, const ListedArcs& arcs, const Partition& keys,
                      const Arrangement& arrangement, Halo& halo) {
  Lists requests(comm.size(), std::vector<std::uint32_t>(Request::header));
  if (comm.size() == 1) return requests;
  {
    const bool directed = arcs.in.size > 0 || !arcs.in.degrees.empty();
    const Bitmap out = keys_named(arcs.out, keys.total());
    const Bitmap in = directed ? keys_named(arcs.in, keys.total()) : Bitmap();
    parallel_tasks(comm.size(), [&](std::size_t peer) {
      if (peer == comm.rank()) return;
      requests[peer] = Request::write(out, directed ? in : out, keys.range(peer));
    });
  }
  requests = comm.all_to_all(std::move(requests));
  Lists mirrored(comm.size());
  parallel_tasks(comm.size(), [&](std::size_t peer) {
    mirrored[peer] = answer(requests[peer], keys.range(comm.rank()).begin, arrangement);
  });
  std::size_t total = 0;
  for (const std::vector<Node>& nodes : mirrored) total += nodes.size();
  halo.mirrored.reserve(total);
  for (std::size_t peer = 0; peer < comm.size(); ++peer) {
    set_runs(halo, peer, &Halo::Link::mirrors, requests[peer], halo.mirrored.size());
    halo.mirrored.insert(halo.mirrored.end(), mirrored[peer].begin(), mirrored[peer].end());
    halo.longest_link = std::max(halo.longest_link, mirrored[peer].size());
    mirrored[peer] = {};
  }
  halo.longest_link = comm.max(halo.longest_link);
  return comm.all_to_all(std::move(requests));
}

}  // namespace

Ghosts link_ghosts(const Comm& comm, const ListedArcs& arcs, const Partition& keys,
                   const Arrangement& arrangement) {
  Ghosts result;
  Halo& halo = result.halo;
  halo.out = halo.in = halo.all = Halo::Links(comm.size());
  const Lists ghost_keys = agree_on_ghosts(comm, arcs, keys, arrangement, halo);
  const auto for_each_ghost = [&](auto visit) {
    for (const std::vector<std::uint32_t>& list : ghost_keys) {
      std::ranges::for_each(std::span(list).subspan(Request::header), visit);
    }
  };

  const Range own = keys.range(comm.rank());
  KeyMap& map = result.keys;
  if (keys.total() > 2 * own.size() + (arcs.out.size + arcs.in.size) / 4) {
    Bitmap present(keys.total());
    for (std::size_t key = own.begin; key < own.end; ++key) present.set(key);
    for_each_ghost([&](std::uint32_t key) { present.set(key); });
    map.present.emplace(std::move(present));
  }
  map.nodes = Buffer<Node>(map.present ? map.present->count() : keys.total());
  parallel_for(own.size(), [&](std::size_t row) {
    map.nodes[map.place(own.begin + row)] = arrangement.node_of_row[row];
  });
  result.visible = static_cast<Node>(arrangement.position_of_node.size());
  for (std::size_t peer = 0, start = result.visible; peer < comm.size(); ++peer) {
    set_runs(halo, peer, &Halo::Link::ghosts, ghost_keys[peer], start);
    start = halo.all[peer].ghosts.end;
  }
  for_each_ghost([&](std::uint32_t key) { map.nodes[map.place(key)] = result.visible++; });
  return result;
}

}  // namespace sixhop
