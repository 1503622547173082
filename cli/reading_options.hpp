#pragma once

#include "sixhop/cli/options.hpp"
#include "sixhop/io/load_options.hpp"

namespace sixhop {

/// The options that say how to read a file, and those that turn a log into a graph.
void declare_reading(Options& options, LoadOptions& load);
void declare_events(Options& options, LoadOptions& load);

}  // namespace sixhop
