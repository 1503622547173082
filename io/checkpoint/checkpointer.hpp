#pragma once

#include <functional>
#include <optional>

#include "sixhop/engine/schedule.hpp"
#include "sixhop/io/checkpoint/checkpoint_folder.hpp"

namespace sixhop {

/// Takes the checkpoints of the programs that run while it lives, and resumes them from `saved`.
class Checkpointer : public Checkpoints {
 public:
  struct Setup {
    Json identity;
    std::optional<SavedState> saved;
    Schedule::Settings schedule;
    Stopwatch job_clock;
    /// Called once, after the first checkpoint, and likely to take `keep_graph_s`.
    std::function<void()> keep_graph;
    double keep_graph_s = 0;
  };

  Checkpointer(Runtime& runtime, CheckpointFolder& folder, Setup setup);
  Checkpointer(const Checkpointer&) = delete;
  Checkpointer& operator=(const Checkpointer&) = delete;
  ~Checkpointer() override { runtime_->checkpoints = nullptr; }

  void enter(std::span<ProgramState* const> programs) override;
  void pause(std::span<ProgramState* const> programs) override;

  [[nodiscard]] Count taken() const { return taken_; }
  [[nodiscard]] double seconds() const { return total_s_; }

 private:
  [[nodiscard]] double likely_save_s(std::span<ProgramState* const> programs) const;
  void save();

  Runtime* runtime_;
  CheckpointFolder* folder_;
  Setup setup_;
  Schedule schedule_;
  std::size_t restored_ = 0;  ///< how many levels of the saved state are back
  Count taken_ = 0;
  double total_s_ = 0;
  double longest_s_ = 0;
};

}  // namespace sixhop
