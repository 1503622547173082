#pragma once

#include <optional>
#include <vector>

#include "sixhop/engine/builder/dictionary.hpp"
#include "sixhop/engine/builder/edge_list.hpp"

namespace sixhop {

/// Records whose ends are *keys*: 32-bit numbers in the order of the ids. Ids that are small
/// numbers are their own keys, gaps and all, which spares them a dictionary.
struct KeyedRecords {
  std::vector<EdgeChunk> chunks;
  bool weighted = false;
  Count records = 0;  ///< on all ranks, lone nodes aside
  Count key_count = 0;
  bool has_gaps = false;  ///< a key that no record names is not a node
  std::optional<Dictionary> dictionary;
};

/// Collective.
[[nodiscard]] KeyedRecords assign_keys(const Comm& comm, EdgeList edges);

}  // namespace sixhop
