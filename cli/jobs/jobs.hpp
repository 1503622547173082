#pragma once

#include "sixhop/cli/job.hpp"

namespace sixhop {

[[nodiscard]] JobKind bfs_job();
[[nodiscard]] JobKind convert_job();
[[nodiscard]] JobKind info_job();
[[nodiscard]] JobKind pagerank_job();

}  // namespace sixhop
