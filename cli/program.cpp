#include "sixhop/cli/program.hpp"

#include <csignal>
#include <iostream>

#include "sixhop/cli/run.hpp"
#include "sixhop/io/results/readable.hpp"

namespace sixhop {

Status run_command(const Comm& comm, std::span<const JobKind> kinds,
                   const std::vector<std::string>& words, std::ostream& output,
                   std::ostream& errors, const Stopwatch& job_clock) {
  const bool watched = &errors == &std::cerr && errors_go_to_terminal();
  Console console(comm.is_root() ? &errors : nullptr,
                  watched ? Console::Style::bar : Console::Style::log);
  Status status = Status::done;
  try {
    comm.together([&] {
      const CommandLine command(kinds, words);
      std::string reply = command.reply;
      if (command.kind != nullptr) {
        if (command.settings.quiet) console.hide_progress();
        const Outcome outcome = run_job(comm, command, console, job_clock);
        status = outcome.status;
        reply = command.settings.json ? to_text(outcome.summary, 2) + '\n'
                                      : readable_summary(outcome.summary);
      }
      console.clear();
      if (comm.is_root() && !(output << reply << std::flush)) {
        throw failure("cannot write to standard output");
      }
    });
  } catch (const Error& error) {
    status = error.status();
    console.say(fmt::format("{}{}", status == Status::stopped ? "" : "error: ", error.what()));
    // A launcher ends all ranks when one fails, so none may leave before the message is out.
    comm.barrier();
  }
  return status;
}

int run_program(std::span<const JobKind> kinds, int argc, const char* const* argv) {
  const Stopwatch job_clock;
  catch_checkpoint_signals();
  // A file that outgrows its limit then fails like one on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const MpiSession session;
  const Comm comm;
  return static_cast<int>(
      run_command(comm, kinds, {argv, argv + argc}, std::cout, std::cerr, job_clock));
}

}  // namespace sixhop
