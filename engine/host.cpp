#include "sixhop/engine/host.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

#include "sixhop/engine/node_ids.hpp"

namespace sixhop {
namespace {

namespace fs = std::filesystem;

/// The number that follows `key` at the start of a line of a /proc or /sys file.
std::optional<Count> read_number(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    Count value = 0;
    if (std::istringstream(line.substr(key.size())) >> value) return value;
  }
  return std::nullopt;
}

Count status_bytes(std::string_view key) {
  return read_number("/proc/self/status", key).value_or(0) * 1024;
}

/// Calls `visit` with the directory of each cgroup that this process is in, or is nested in.
void for_each_cgroup(absl::FunctionRef<void(const fs::path&)> visit) {
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    fs::path group = fs::path("/sys/fs/cgroup") / line.substr(first, second - first);
    visit(group);
    for (const fs::path& part : fs::path(line.substr(second + 1)).relative_path()) {
      visit(group /= part);
    }
  }
}

Count host_memory() {
  Count bytes = read_number("/proc/meminfo", "MemAvailable:").value_or(Count{1} << 40) * 1024;
  for_each_cgroup([&](const fs::path& group) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      bytes = std::min(bytes, read_number(group / name).value_or(bytes));
    }
  });
  return bytes;
}

double core_quota() {
  double cores = infinity;
  for_each_cgroup([&](const fs::path& group) {
    double quota = 0;
    double period = 0;
    if (std::ifstream(group / "cpu.max") >> quota >> period) {
      cores = std::min(cores, quota / period);
    }
  });
  return cores;
}

/// What is left under a limit on address space, plus what is in use.
Count ulimit_memory(int resource, std::string_view counted_as) {
  rlimit limit{};
  getrlimit(resource, &limit);
  if (limit.rlim_cur == RLIM_INFINITY) return std::numeric_limits<Count>::max();
  return limit.rlim_cur - std::min<Count>(limit.rlim_cur, status_bytes(counted_as)) +
         resident_bytes();
}

}  // namespace

HostShare find_host_share(const Comm& comm) {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof(allowed), &allowed);
  std::vector<int> users(CPU_SETSIZE);
  for (std::size_t core = 0; core < users.size(); ++core) users[core] = CPU_ISSET(core, &allowed);

  comm.barrier();
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(comm.native(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  int ranks_here = 1;
  MPI_Comm_size(host, &ranks_here);
  MPI_Allreduce(MPI_IN_PLACE, users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, host);
  MPI_Comm_free(&host);

  double cores = 0;
  HostShare share;
  share.idle_cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  for (std::size_t core = 0; core < users.size(); ++core) {
    if (CPU_ISSET(core, &allowed)) cores += 1.0 / users[core];
    if (users[core] > 0) --share.idle_cores;
  }
  cores = std::min(cores, std::ceil(core_quota()) / ranks_here);
  if (const char* asked = std::getenv("OMP_NUM_THREADS")) {
    cores = static_cast<double>(plain_number(asked).value_or(static_cast<Count>(cores)));
  }
  share.threads = std::max(1, static_cast<int>(cores + 1e-6));
  share.ranks_here = static_cast<std::size_t>(ranks_here);
  share.memory_bytes =
      std::min({host_memory() / share.ranks_here, ulimit_memory(RLIMIT_AS, "VmSize:"),
                ulimit_memory(RLIMIT_DATA, "VmData:")});
  return share;
}

Count resident_bytes() {
  Count mapped = 0;
  Count resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * static_cast<Count>(sysconf(_SC_PAGESIZE));
}

Count peak_resident_bytes() { return status_bytes("VmHWM:"); }

}  // namespace sixhop
