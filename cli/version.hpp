#pragma once

namespace sixhop {

[[nodiscard]] const char* version();

}  // namespace sixhop
