#include "sixhop/engine/supersteps.hpp"

#include <absl/cleanup/cleanup.h>

namespace sixhop {

Supersteps::Supersteps(const Graph& graph, std::string name) {
  state_.name = std::move(name);
  state_.graph = &graph;
}

void Supersteps::run(absl::FunctionRef<bool()> superstep) {
  Runtime& runtime = state_.graph->runtime();
  std::vector<ProgramState*>& programs = runtime.programs;
  state_.ordinal =
      programs.empty() ? runtime.outermost_started++ : programs.back()->inner_started++;
  programs.push_back(&state_);
  const absl::Cleanup leave = [&programs] { programs.pop_back(); };

  if (runtime.checkpoints != nullptr) runtime.checkpoints->enter(programs);
  while (true) {
    const Trace::Mark begin = runtime.trace != nullptr ? runtime.trace->mark() : Trace::Mark();
    const bool more = superstep();
    if (state_.inner_started == 0) ++runtime.supersteps;
    ++state_.supersteps;
    state_.inner_started = 0;
    if (runtime.trace != nullptr) runtime.trace->add(state_.name, state_.supersteps, begin);
    if (!more) return;
    runtime.progress(state_.name, done_, state_.supersteps);
    if (runtime.checkpoints != nullptr) runtime.checkpoints->pause(programs);
  }
}

}  // namespace sixhop
