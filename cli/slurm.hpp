// What Slurm allows the job that this process is in, if it is in one.
#pragma once

#include "sixhop/engine/host.hpp"

namespace sixhop {

/// Lowers `share` to what the job has asked for, which a site need not enforce with cgroups.
void fit_to_slurm(HostShare& share);

/// Collective: the seconds that the job has left, or infinity.
[[nodiscard]] double slurm_seconds_left(const Comm& comm);

}  // namespace sixhop
