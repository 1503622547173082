#pragma once

#include <span>

#include "sixhop/cli/job.hpp"

namespace sixhop {

/// The manual page of a program that offers these jobs, in roff.
[[nodiscard]] std::string manual_page(const std::string& program, std::span<const JobKind> kinds);

}  // namespace sixhop
