#include "sixhop/engine/schedule.hpp"

#include <atomic>
#include <csignal>

namespace sixhop {
namespace {

std::atomic<bool> stop_asked = false;
std::atomic<bool> save_asked = false;

void on_signal(int number) { (number == SIGUSR2 ? save_asked : stop_asked) = true; }

void handle(int number, void (*handler)(int), unsigned flags = 0) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESTART | flags);
  sigaction(number, &action, nullptr);
}

}  // namespace

void catch_checkpoint_signals() {
  handle(SIGUSR1, on_signal);
  handle(SIGUSR2, on_signal);
}

Schedule::Schedule(const Comm& comm, const Settings& settings, const Stopwatch& job_clock)
    : comm_(&comm), settings_(settings), clock_(job_clock), last_pause_s_(clock_.seconds()) {
  catch_checkpoint_signals();
  // Under a launcher a rank may get the signal twice, from the scheduler and from the launcher.
  const unsigned flags = comm.size() == 1 ? SA_RESETHAND : 0;
  handle(SIGTERM, on_signal, flags);
  handle(SIGINT, on_signal, flags);
}

Schedule::~Schedule() {
  handle(SIGTERM, SIG_DFL);
  handle(SIGINT, SIG_DFL);
  stop_asked = false;
}

Schedule::Call Schedule::decide(double save_s) {
  const double now = clock_.seconds();
  longest_step_s_ = std::max(longest_step_s_, now - last_pause_s_);
  last_pause_s_ = now;
  // The margin covers the launcher's start, which the clock has not seen, and the exit.
  const double margin = std::min(settings_.time_limit_s / 10, 30.0);
  Call call = Call::go_on;
  if (save_asked.exchange(false) || now - last_save_s_ >= settings_.every_s) call = Call::save;
  if (now + 2 * (longest_step_s_ + save_s) + margin >= settings_.time_limit_s) {
    call = Call::out_of_time;
  }
  if (stop_asked) call = Call::signalled;
  return comm_->max(call);
}

void Schedule::saved() { last_save_s_ = last_pause_s_ = clock_.seconds(); }

}  // namespace sixhop
