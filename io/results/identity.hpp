// What makes two runs the same job: an object with `job`, `options` and `graph`.
#pragma once

#include <string>

#include "sixhop/engine/graph.hpp"
#include "sixhop/io/file.hpp"
#include "sixhop/io/json.hpp"

namespace sixhop {

/// Collective: the `graph` of an identity.
[[nodiscard]] Json graph_identity(const Graph& graph);

/// Says in words how `earlier` differs from the parts that `now` has; empty if it does not.
[[nodiscard]] std::string difference(const Json& earlier, const Json& now);

/// A hash of a file's size and of its first `most_bytes`.
[[nodiscard]] std::string hash_file(const Path& path, Count most_bytes = ~Count{0});

}  // namespace sixhop
