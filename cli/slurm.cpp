#include "sixhop/cli/slurm.hpp"

#include <absl/strings/ascii.h>

#include <cstdio>
#include <ctime>
#include <memory>

#include "sixhop/cli/options.hpp"
#include "sixhop/engine/node_ids.hpp"

namespace sixhop {
namespace {

std::optional<Count> setting(const char* name) {
  const char* const text = std::getenv(name);
  return text != nullptr ? plain_number(text) : std::nullopt;
}

/// Only the controller knows of a limit that has changed, and before 23.02 of any.
std::optional<double> ask_controller(Count job) {
  const std::string command =
      fmt::format("timeout 20 squeue --noheader --jobs {} --format %L 2>/dev/null", job);
  // NOLINTNEXTLINE(bugprone-command-processor): only a number goes into the command
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(popen(command.c_str(), "r"), pclose);
  std::array<char, 64> line{};
  if (!answer || std::fgets(line.data(), line.size(), answer.get()) == nullptr) return std::nullopt;
  const std::string left(absl::StripAsciiWhitespace(line.data()));
  if (left == "UNLIMITED") return infinity;
  return left.contains(':') ? std::optional(parse_seconds(left)) : std::nullopt;
}

}  // namespace

void fit_to_slurm(HostShare& share) {
  if (!setting("SLURM_JOB_ID")) return;
  const Count cpus = setting("SLURM_CPUS_ON_NODE").value_or(0);
  const Count megabytes =
      setting("SLURM_MEM_PER_NODE").value_or(setting("SLURM_MEM_PER_CPU").value_or(0) * cpus);
  if (megabytes > 0)
    share.memory_bytes = std::min(share.memory_bytes, (megabytes << 20) / share.ranks_here);
  if (cpus > 0 && !setting("OMP_NUM_THREADS"))
    share.threads = std::clamp(static_cast<int>(cpus / share.ranks_here), 1, share.threads);
}

double slurm_seconds_left(const Comm& comm) {
  double left = infinity;
  if (const std::optional<Count> job = setting("SLURM_JOB_ID"); job && comm.is_root()) {
    const std::optional<Count> end = setting("SLURM_JOB_END_TIME");
    left = ask_controller(*job).value_or(
        end ? static_cast<double>(*end) - static_cast<double>(std::time(nullptr)) : infinity);
  }
  return comm.min(left);
}

}  // namespace sixhop
