#pragma once

#include <array>
#include <string>
#include <vector>

namespace sixhop {

/// A small graph to look at.
struct Drawing {
  struct Dot {
    std::string name;
    std::string remark;  ///< shown under the pointer, after the name
    double share = 0;    ///< of the largest dot's area
    std::string colour;
  };

  std::string caption;
  std::vector<Dot> dots;  ///< the largest first
  std::vector<std::array<std::uint32_t, 2>> edges;
  bool directed = false;
  std::vector<std::array<std::string, 2>> legend;  ///< colours and their meanings
};

/// Lays it out with Graphviz. All texts are escaped.
[[nodiscard]] std::string draw_svg(const Drawing& drawing);

}  // namespace sixhop
