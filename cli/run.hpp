#pragma once

#include "sixhop/cli/command_line.hpp"
#include "sixhop/cli/console.hpp"

namespace sixhop {

struct Outcome {
  Json summary;
  Status status = Status::done;
};

/// Collective: loads the graph, runs or resumes the job, and writes its results.
[[nodiscard]] Outcome run_job(const Comm& comm, const CommandLine& command, Console& console,
                              const Stopwatch& job_clock);

}  // namespace sixhop
