#pragma once

#include "sixhop/engine/builder/edge_list.hpp"
#include "sixhop/io/text/edge_layout.hpp"

namespace sixhop {

/// Collective: adds the rows of these tables to `edges`.
void read_edge_tables(const Runtime& runtime, const std::vector<EdgeLayout>& layouts,
                      bool allow_negative, const ScanOptions& scan, EdgeList& edges);

/// Reads a weight. Throws `BadLine` on one that is negative or not finite, unless that is allowed.
[[nodiscard]] double parse_weight(std::string_view text, bool decimal_comma, bool allow_negative);

}  // namespace sixhop
