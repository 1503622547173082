#pragma once

#include "sixhop/io/json.hpp"

namespace sixhop {

/// A study as one page that needs no other file. `input` has the graph's `isolated` nodes and its
/// `records`, and `plots` has SVG text by job and name.
[[nodiscard]] std::string report_page(const Json& summary, const Json& input, const Json& plots);

}  // namespace sixhop
