#include "sixhop/engine/fingerprint.hpp"

#include <xxhash.h>

#include "sixhop/engine/random.hpp"
#include "sixhop/engine/sweep.hpp"

namespace sixhop {

std::string fingerprint(const Graph& graph) {
  const auto hash_text = [](std::string_view text, std::uint64_t seed) -> std::uint64_t {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
  };
  const auto send = [&](Node node) {
    return static_cast<std::uint32_t>(mix(graph.index(node) + 1));
  };
  const auto receive = [&](Node node, std::uint64_t arcs) {
    const Node position = graph.position(node);
    std::uint64_t hash = graph.ids().kind() == IdKind::numbers
                             ? mix(graph.ids().number(position) + 1)
                             : hash_text(graph.ids().texts()[position], 0);
    for (const Attribute& attribute : graph.attributes()) {
      hash = hash_text(attribute.cells[position], hash_text(attribute.name, hash));
    }
    return mix(mix(hash) + arcs);
  };
  const auto weigh = [](std::uint32_t sender, double weight) {
    return mix(sender + mix(std::bit_cast<std::uint64_t>(weight)));
  };
  Sweep<Sum<std::uint32_t, std::uint64_t>> sweep(graph);
  return fmt::format(
      "{:016x}", graph.weighted() ? sweep.step(send, weigh, receive) : sweep.step(send, receive));
}

}  // namespace sixhop
