#pragma once

#include <string>
#include <vector>

#include "sixhop/engine/comm.hpp"
#include "sixhop/engine/stopwatch.hpp"

namespace sixhop {

/// What each superstep and each stage of a job cost on one rank.
class Trace {
 public:
  /// Later spans are counted but not kept, so that a long job's trace still opens.
  static constexpr std::size_t most_spans = 20000;

  struct Mark {
    double time_s = 0;
    Comm::Costs costs;
  };

  struct Span {
    std::string name;
    Count step = 0;  ///< from 1, or 0 for a stage
    Mark begin;
    Mark end;
  };

  /// Collective, so that the ranks' clocks start together.
  explicit Trace(const Comm& comm) : comm_(&comm) {
    comm.barrier();
    clock_ = {};
  }

  [[nodiscard]] Mark mark() const { return {clock_.seconds(), comm_->costs()}; }
  /// Ends a span now.
  void add(const std::string& name, Count step, const Mark& begin) {
    if (step == 0 || ++steps_ <= most_spans) spans_.push_back({name, step, begin, mark()});
  }

  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }
  [[nodiscard]] bool is_whole() const { return steps_ <= most_spans; }

 private:
  const Comm* comm_;
  Stopwatch clock_;
  std::vector<Span> spans_;
  Count steps_ = 0;
};

}  // namespace sixhop
