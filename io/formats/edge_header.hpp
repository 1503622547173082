// Telling the header and the title of an edge table from its edges.
#pragma once

#include "sixhop/io/load_options.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {

using EndColumns = std::array<std::size_t, 2>;

/// Takes the header and any title out of `head`, or says that it cannot tell.
void find_edge_header(const Runtime& runtime, TableHead& head, const LoadOptions& options);

/// The columns named source and target, or the like.
[[nodiscard]] std::optional<EndColumns> named_ends(const std::vector<std::string>& names);
/// The first two columns that hold anything, unless they were given by number.
[[nodiscard]] EndColumns default_ends(const TableHead& head, const LoadOptions& options);

}  // namespace sixhop
