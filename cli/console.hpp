#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "sixhop/engine/runtime.hpp"

namespace sixhop {

/// Whether a person is watching standard error, directly or through a launcher on this host.
[[nodiscard]] bool errors_go_to_terminal();

/// Shows progress and messages, and remembers the notes.
class Console : public Observer {
 public:
  enum class Style : std::uint8_t { no_progress, log, bar };

  /// A null `stream` shows nothing, as on all ranks but the first.
  Console(std::ostream* stream, Style style) : stream_(stream), style_(style) {}

  void progress(std::string_view stage, Count steps, std::optional<double> done) override;
  void note(std::string_view message) override;
  /// Shows a message that is about this run, and so is not among the notes on the result.
  void say(std::string_view message);
  /// Takes the bar off the screen.
  void clear();
  void hide_progress() { style_ = Style::no_progress; }

  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::ostream* stream_;
  Style style_;
  Stopwatch clock_;
  double shown_s_ = 0;
  bool bar_shown_ = false;
  std::string stage_;
  double stage_start_s_ = 0;
  double stage_start_done_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace sixhop
