#include "sixhop/cli/version.hpp"

namespace sixhop {

const char* version() { return SIXHOP_VERSION; }

}  // namespace sixhop
