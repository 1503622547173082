#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "sixhop/cli/job.hpp"

namespace sixhop {

/// The jobs of the `sixhop` program.
[[nodiscard]] std::vector<JobKind> standard_jobs();

/// The whole of `main` for a program that offers these jobs. Returns the exit status.
int run_program(std::span<const JobKind> kinds, int argc, const char* const* argv);

/// The whole of `main` for a program that is one job.
template <class OneJob>
int run_program(const std::string& name, int argc, const char* const* argv) {
  const JobKind kind{name, "", std::make_shared<OneJob>()};
  return run_program({&kind, 1}, argc, argv);
}

/// Collective: runs one command line, for a program that has started MPI. Only the first rank
/// prints.
Status run_command(const Comm& comm, std::span<const JobKind> kinds,
                   const std::vector<std::string>& words, std::ostream& output,
                   std::ostream& errors, const Stopwatch& job_clock = {});

}  // namespace sixhop
