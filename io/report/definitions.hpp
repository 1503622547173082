#pragma once

#include <span>
#include <string_view>

namespace sixhop {

struct Definition {
  std::string_view key;  ///< as in summary.json
  std::string_view term;
  std::string_view text;  ///< HTML
};

/// In the order in which a report lists them.
[[nodiscard]] std::span<const Definition> definitions();

}  // namespace sixhop
