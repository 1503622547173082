#include "sixhop/io/results/identity.hpp"

#include <absl/strings/str_join.h>
#include <xxhash.h>

#include "sixhop/engine/fingerprint.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

Json member(const Json& object, const std::string& key) {
  return object.is_object() ? object.value(key, Json()) : Json();
}

std::string as_typed(const Json& value) {
  if (value.is_null()) return "unset";
  return printable(value.is_string() ? value.get<std::string>() : to_text(value));
}

/// Keys that `earlier` lacks are options that its release did not have, and count as unset.
std::vector<std::string> changes(const Json& earlier, const Json& now, std::string_view prefix) {
  std::vector<std::string> found;
  for (const auto& item : now.items()) {
    const Json before = member(earlier, item.key());
    if (to_text(before) == to_text(item.value())) continue;
    found.push_back(fmt::format("{}{} was {}, now {}", prefix, item.key(), as_typed(before),
                                as_typed(item.value())));
  }
  return found;
}

}  // namespace

Json graph_identity(const Graph& graph) {
  return {{"nodes", graph.node_count()},
          {"edges", graph.facts().edges},
          {"directed", graph.facts().ambiguous() ? Json() : Json(graph.directed())},
          {"weighted", graph.weighted()},
          {"fingerprint", fingerprint(graph)}};
}

std::string difference(const Json& earlier, const Json& now) {
  if (member(earlier, "job") != now["job"]) {
    return fmt::format("another job ({})", as_typed(member(earlier, "job")));
  }
  std::vector<std::string> found = changes(member(earlier, "options"), now["options"], "--");
  if (!found.empty()) return fmt::format("other options ({})", absl::StrJoin(found, "; "));
  found = changes(member(earlier, "graph"), member(now, "graph"), "");
  if (found.empty()) return "";
  if (found.back().starts_with("fingerprint")) found.pop_back();
  if (found.empty()) found.emplace_back("its ids, edges, weights or attributes differ");
  return fmt::format("another graph ({})", absl::StrJoin(found, "; "));
}

std::string hash_file(const Path& path, Count most_bytes) {
  const File file = File::open(path);
  const Count size = file.size();
  std::uint64_t hash = size;
  std::vector<std::byte> piece(std::min<Count>(size, Count{1} << 20));
  for (Count offset = 0; offset < std::min(size, most_bytes); offset += piece.size()) {
    hash = XXH3_64bits_withSeed(piece.data(), file.read(offset, piece), hash);
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace sixhop
