#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace sixhop {

/// The exit statuses of a job.
enum class Status : int { done = 0, failed = 1, bad_input = 2, not_converged = 3, stopped = 75 };

/// Throw it on any rank: `Comm::together` then raises it on all of them.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

/// The user must change the input or the options.
template <class... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {Status::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

/// The machine let the job down: I/O or memory.
template <class... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args) {
  return {Status::failed, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace sixhop
