#pragma once

#include <string>

#include "sixhop/engine/types.hpp"
#include "sixhop/io/json.hpp"

namespace sixhop {

/// A job's summary for people to read.
[[nodiscard]] std::string readable_summary(const Json& summary);

/// With commas between the thousands.
[[nodiscard]] std::string with_commas(Count number);
/// "1 node", "2 nodes".
[[nodiscard]] std::string counted(Count number, std::string_view noun);
[[nodiscard]] std::string format_seconds(double seconds);

}  // namespace sixhop
