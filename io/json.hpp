#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace sixhop {

using Json = nlohmann::ordered_json;

/// Ids are bytes and JSON is Unicode, so what is not valid UTF-8 becomes U+FFFD.
inline std::string to_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// `text` with the same done to it.
inline std::string as_unicode(const std::string& text) { return Json::parse(to_text(text)); }

}  // namespace sixhop
