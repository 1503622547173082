#pragma once

#include <absl/strings/str_replace.h>

#include "sixhop/io/json.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {

/// For the content of an element or of a quoted attribute.
[[nodiscard]] inline std::string escaped(std::string_view text) {
  return absl::StrReplaceAll(
      as_unicode(printable(text)),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

[[nodiscard]] inline std::string escaped_text(const Json& text) {
  return escaped(text.get<std::string>());
}

}  // namespace sixhop
