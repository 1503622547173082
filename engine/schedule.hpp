// When a job takes a checkpoint, and when it stops.
#pragma once

#include <optional>
#include <string_view>

#include "sixhop/engine/runtime.hpp"

namespace sixhop {

/// From now on SIGUSR1 asks for a checkpoint and a stop, and SIGUSR2 for a checkpoint alone.
void catch_checkpoint_signals();

class Schedule {
 public:
  struct Settings {
    double every_s = 600;
    double time_limit_s = infinity;
  };

  /// In order of urgency.
  enum class Call : std::uint8_t { go_on, save, out_of_time, signalled };

  /// Times count from the start of `job_clock`. While a schedule lives, SIGTERM and SIGINT ask for
  /// a checkpoint and a stop; on one rank, a second one ends the process.
  Schedule(const Comm& comm, const Settings& settings, const Stopwatch& job_clock);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule();

  /// Collective, between supersteps. `save_s` is how long a checkpoint is likely to take.
  [[nodiscard]] Call decide(double save_s);
  void saved();

 private:
  const Comm* comm_;
  Settings settings_;
  Stopwatch clock_;
  double last_save_s_ = 0;
  double last_pause_s_;
  double longest_step_s_ = 0;
};

}  // namespace sixhop
