#include "sixhop/io/formats/properties.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "sixhop/engine/node_ids.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {

Properties::Properties(const Comm& comm, const Source& source) : name_(source.name) {
  Heading heading(comm, source);
  while (const std::optional<std::string> line = heading.next_content("#!")) {
    const std::pair<absl::string_view, absl::string_view> pair =
        absl::StrSplit(*line, absl::MaxSplits(absl::ByAnyChar("=:"), 1));
    values_[std::string(absl::StripAsciiWhitespace(pair.first))] =
        std::string(absl::StripAsciiWhitespace(pair.second));
  }
}

std::optional<std::string> Properties::text(const std::string& key) const {
  for (const auto& [name, value] : values_) {
    if (name == key || name.ends_with("." + key)) return value;
  }
  return std::nullopt;
}

Count Properties::number(const std::string& key, std::optional<Count> preset) const {
  const std::optional<std::string> value = text(key);
  if (const std::optional<Count> number = value ? plain_number(*value) : preset) return *number;
  throw bad_input("{}: expected a whole number for '{}'", name_, key);
}

}  // namespace sixhop
