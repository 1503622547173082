#include "sixhop/cli/console.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "sixhop/io/results/readable.hpp"

namespace sixhop {

bool errors_go_to_terminal() {
  if (isatty(STDERR_FILENO) != 0) return true;
  if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return false;
  // mpirun gives its ranks a pipe, and copies that to its own standard error.
  std::error_code unreadable;
  const std::string target =
      std::filesystem::read_symlink(fmt::format("/proc/{}/fd/2", getppid()), unreadable);
  return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
}

void Console::progress(std::string_view stage, Count steps, std::optional<double> done) {
  if (stream_ == nullptr || style_ == Style::no_progress) return;
  const double now = clock_.seconds();
  const double share = done > 0 ? std::min(*done, 1.0) : 0;
  if (stage != stage_) {
    stage_ = stage;
    stage_start_s_ = now;
    stage_start_done_ = share;
  }
  if (now - shown_s_ < (style_ == Style::bar ? 0.2 : 5)) return;
  shown_s_ = now;

  std::string line(stage);
  if (done && style_ == Style::bar) {
    constexpr int width = 24;
    line +=
        fmt::format(" [{:<{}}]", std::string(static_cast<std::size_t>(share * width), '='), width);
  }
  if (done) line += fmt::format(" {:.0f}%", 100 * share);
  if (steps > 0) line += fmt::format(" step {}", with_commas(steps));
  if (share > stage_start_done_) {
    const double left_s = (now - stage_start_s_) * (1 - share) / (share - stage_start_done_);
    line += fmt::format(", {} left", format_seconds(left_s));
  }
  bar_shown_ = style_ == Style::bar;
  *stream_ << (bar_shown_ ? fmt::format("\r{}\x1b[K", line)
                          : fmt::format("sixhop: [{}] {}\n", format_seconds(now), line))
           << std::flush;
}

void Console::note(std::string_view message) {
  if (std::ranges::count(notes_, message) > 0) return;
  notes_.emplace_back(message);
  say(fmt::format("note: {}", message));
}

void Console::say(std::string_view message) {
  clear();
  if (stream_ != nullptr) *stream_ << fmt::format("sixhop: {}\n", message) << std::flush;
}

void Console::clear() {
  if (std::exchange(bar_shown_, false)) *stream_ << "\r\x1b[K" << std::flush;
}

}  // namespace sixhop
