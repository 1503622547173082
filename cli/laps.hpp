#pragma once

#include "sixhop/engine/runtime.hpp"

namespace sixhop {

/// Times the stages of a run, one after another.
class Laps {
 public:
  struct Lap {
    double seconds = 0;  ///< of the slowest rank; the rest are this rank's
    double work_s = 0;
    double wait_s = 0;
    Count bytes_sent = 0;
  };

  /// Its stages go into `trace`, whose clock it uses.
  Laps(const Comm& comm, Trace& trace) : comm_(&comm), trace_(&trace), start_(trace.mark()) {}

  /// Collective.
  Lap end(const std::string& name) {
    trace_->add(name, 0, start_);
    const Trace::Mark now = trace_->spans().back().end;
    const double work_s =
        thread_seconds() - thread_s_ - (now.costs.processor_s - start_.costs.processor_s);
    const Lap lap{comm_->max(now.time_s - start_.time_s), work_s,
                  now.costs.wait_s - start_.costs.wait_s,
                  now.costs.bytes_sent - start_.costs.bytes_sent};
    start_ = trace_->mark();
    thread_s_ = thread_seconds();
    return lap;
  }

 private:
  const Comm* comm_;
  Trace* trace_;
  Trace::Mark start_;
  double thread_s_ = thread_seconds();
};

}  // namespace sixhop
