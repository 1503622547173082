#include "sixhop/io/checkpoint/checkpointer.hpp"

namespace sixhop {

Checkpointer::Checkpointer(Runtime& runtime, CheckpointFolder& folder, Setup setup)
    : runtime_(&runtime),
      folder_(&folder),
      setup_(std::move(setup)),
      schedule_(runtime.comm, setup_.schedule, setup_.job_clock) {
  runtime.checkpoints = this;
  runtime.outermost_started = 0;
  if (setup_.saved) schedule_.saved();
}

void Checkpointer::enter(std::span<ProgramState* const> programs) {
  std::optional<SavedState>& saved = setup_.saved;
  if (!saved || programs.size() != restored_ + 1 || !saved->holds(restored_, *programs.back()))
    return;
  saved->restore(restored_++, *programs.back());
  if (restored_ < saved->depth()) return;
  runtime_->supersteps = saved->supersteps();
  saved.reset();
}

void Checkpointer::pause(std::span<ProgramState* const> programs) {
  using Call = Schedule::Call;
  // A restored program has ended its superstep, so the saved one inside it has failed for good.
  if (programs.size() <= restored_) setup_.saved.reset();
  const bool is_milestone = programs.back()->has_milestones && setup_.schedule.every_s < infinity;
  const Call call =
      std::max(schedule_.decide(likely_save_s(programs)), is_milestone ? Call::save : Call::go_on);
  // On the way back to the saved state there is nothing new to save, and to run out of time would
  // leave the next run no further on.
  if (call == Call::go_on || (setup_.saved && call != Call::signalled)) return;
  if (!setup_.saved) save();
  if (call == Call::save) return;
  throw Error(Status::stopped,
              fmt::format("stopped {} after superstep {}, with a checkpoint in {}; run the same "
                          "command again to resume",
                          call == Call::signalled ? "by a signal" : "ahead of the time limit",
                          runtime_->supersteps, folder_->path().string()));
}

double Checkpointer::likely_save_s(std::span<ProgramState* const> programs) const {
  // Half of what one gigabit link to a file server carries.
  constexpr double bytes_per_s = 60e6;
  double bytes = 0;
  for (const ProgramState* program : programs) {
    for (const KeptArray& array : program->arrays) {
      bytes += static_cast<double>(array.type.bytes() * array.rows->total());
    }
  }
  return (taken_ > 0 ? longest_s_ : bytes / bytes_per_s) +
         (setup_.keep_graph ? setup_.keep_graph_s : 0);
}

void Checkpointer::save() {
  const Stopwatch clock;
  folder_->add_state(setup_.identity);
  ++taken_;
  total_s_ += clock.seconds();
  longest_s_ = std::max(longest_s_, clock.seconds());
  if (setup_.keep_graph) std::exchange(setup_.keep_graph, {})();
  schedule_.saved();
}

}  // namespace sixhop
