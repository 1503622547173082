#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sixhop/engine/trace.hpp"

namespace sixhop {

struct ProgramState;

/// Hears how a job is going. The base class ignores it all.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Called often. `done` is the share of the stage that is over, if known.
  virtual void progress(std::string_view /*stage*/, Count /*steps*/,
                        std::optional<double> /*done*/) {}
  /// Something that the user should know, the same on all ranks.
  virtual void note(std::string_view /*message*/) {}
};

/// Saves and restores the state that programs declare. All calls are collective.
class Checkpoints {
 public:
  virtual ~Checkpoints() = default;

  /// The last of `programs`, which runs inside the others, is about to start. Loads its state if
  /// the job is resuming inside it.
  virtual void enter(std::span<ProgramState* const> programs) = 0;
  /// The last of `programs` is between two supersteps. May save them all, and may throw
  /// `Status::stopped`.
  virtual void pause(std::span<ProgramState* const> programs) = 0;
};

/// What the parts of a job share. It must outlive the job's graphs.
struct Runtime {
  explicit Runtime(const Comm& ranks) : comm(ranks) {}

  const Comm& comm;
  Observer* observer = nullptr;
  Checkpoints* checkpoints = nullptr;
  Trace* trace = nullptr;
  Count supersteps = 0;
  /// The programs that are running, outermost first.
  std::vector<ProgramState*> programs;
  /// How many programs have started outside any other.
  Count outermost_started = 0;

  void progress(std::string_view stage, std::optional<double> done, Count steps = 0) const {
    if (observer != nullptr) observer->progress(stage, steps, done);
  }

  void note(std::string_view message) const {
    if (observer != nullptr) observer->note(message);
  }
};

}  // namespace sixhop
