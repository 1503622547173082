// What the machine under a rank allows it.
#pragma once

#include "sixhop/engine/comm.hpp"

namespace sixhop {

struct HostShare {
  int threads = 1;         ///< this rank's share of the cores that it may run on
  int idle_cores = 0;      ///< cores of the host that no rank of the job may run on
  Count memory_bytes = 0;  ///< its share of what the host, its cgroup and ulimit allow
  std::size_t ranks_here = 1;
};

/// Collective.
[[nodiscard]] HostShare find_host_share(const Comm& comm);

[[nodiscard]] Count resident_bytes();
[[nodiscard]] Count peak_resident_bytes();

}  // namespace sixhop
