#pragma once

#include <span>
#include <vector>

#include "sixhop/engine/adjacency.hpp"
#include "sixhop/engine/comm.hpp"

namespace sixhop {

/// A *ghost* stands in for a neighbour that another rank owns; there, that node is *mirrored*.
/// Two ranks list the nodes they share in the same order, so that messages need carry no ids.
struct Halo {
  /// What this rank shares with one peer. The peer's `mirrors` pair up with these `ghosts`.
  struct Link {
    Range ghosts;   ///< nodes here that stand in for the peer's
    Range mirrors;  ///< positions in `mirrored` of the nodes that the peer has ghosts of
  };
  using Links = std::vector<Link>;

  std::vector<Node> mirrored;
  Links out;  ///< for ghosts in out-lists
  Links in;   ///< for ghosts in in-lists
  Links all;
  /// The most nodes that any two ranks of the job share.
  std::size_t longest_link = 0;

  [[nodiscard]] const Links& links(Side side) const { return side == Side::out ? out : in; }

  /// Collective: copies each owned node's entry of `values` to its ghosts.
  template <class T>
  void share(const Comm& comm, const Links& links, T* values) const {
    if (comm.size() == 1) return;
    const std::size_t step =
        std::min(longest_link, divide_up(round_bytes, comm.size() * sizeof(T)));
    packed_.fit(step * comm.size() * sizeof(T));
    T* const packed = reinterpret_cast<T*>(packed_.data());
    std::vector<std::span<const std::byte>> sends(comm.size());
    std::vector<std::span<std::byte>> receives(comm.size());
    for (std::size_t done = 0; done < longest_link; done += step) {
      const auto part = [&](Range range) {
        return Range{std::min(range.begin + done, range.end),
                     std::min(range.begin + done + step, range.end)};
      };
      for (std::size_t peer = 0; peer < comm.size(); ++peer) {
        const Range mirrors = part(links[peer].mirrors);
        const Range ghosts = part(links[peer].ghosts);
        T* const message = packed + peer * step;
        const Node* const nodes = mirrored.data() + mirrors.begin;
        parallel_for(mirrors.size(), [=](std::size_t at) { message[at] = values[nodes[at]]; });
        sends[peer] = std::as_bytes(std::span(message, mirrors.size()));
        receives[peer] = std::as_writable_bytes(std::span(values + ghosts.begin, ghosts.size()));
      }
      comm.exchange(sends, receives);
    }
  }

 private:
  /// Bounds the memory that messages take, whatever the size of the graph.
  static constexpr std::size_t round_bytes = std::size_t{4} << 20;

  mutable Buffer<std::byte> packed_;
};

}  // namespace sixhop
