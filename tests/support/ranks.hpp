// Every test runs on all ranks at once.
#pragma once

#include "sixhop/engine/comm.hpp"

namespace sixhop {

const Comm& world();

/// Collective: runs `work` on the first `count` ranks while the others wait.
void on_first_ranks(std::size_t count, absl::FunctionRef<void(const Comm&)> work);

/// Collective: the message of the error that `work` throws on any rank, or "".
inline std::string error_of(absl::FunctionRef<void()> work) {
  try {
    world().together(work);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace sixhop
