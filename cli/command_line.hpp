#pragma once

#include <span>
#include <string>
#include <vector>

#include "sixhop/cli/job.hpp"
#include "sixhop/cli/settings.hpp"

namespace sixhop {

/// A parsed command line. Its options point into it, so it stays where it is made.
struct CommandLine {
  /// `words` starts with the program's name. With one job in `kinds`, no word names the job.
  CommandLine(std::span<const JobKind> kinds, const std::vector<std::string>& words);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine() = default;

  /// The job to run; null if the user only asked for `reply`, which is help or the version.
  const JobKind* kind = nullptr;
  std::string reply;
  /// The words as a shell would take them.
  std::string text;
  Settings settings;
  Options options;

 private:
  void parse(const JobKind& chosen, const std::string& program, std::span<const std::string> rest);
};

}  // namespace sixhop
