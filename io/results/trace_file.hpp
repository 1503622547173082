#pragma once

#include "sixhop/engine/trace.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// Collective: writes all ranks' traces in Chrome's JSON format, which Perfetto opens.
void write_trace(const Comm& comm, const Trace& trace, const Path& path, const Path& shown);

}  // namespace sixhop
