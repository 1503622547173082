#include "sixhop/engine/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>

namespace sixhop {

void set_thread_count(int threads) { omp_set_num_threads(threads); }

std::size_t thread_count() { return static_cast<std::size_t>(omp_get_max_threads()); }

std::size_t thread_index() { return static_cast<std::size_t>(omp_get_thread_num()); }

void parallel_tasks(std::size_t count, absl::FunctionRef<void(std::size_t)> task) {
  if (count <= 1 || thread_count() == 1 || omp_in_parallel() != 0) {
    for (std::size_t at = 0; at < count; ++at) task(at);
    return;
  }
  std::atomic<std::size_t> next = 0;
  // Tasks start in order, so the earliest one that fails is the same on any thread count.
  std::size_t first_failed = count;
  std::exception_ptr error;
#pragma omp parallel default(shared)
  for (std::size_t at = next++; at < count; at = next++) {
    try {
      task(at);
    } catch (...) {
      next = count;
#pragma omp critical(sixhop_task_failed)
      if (at < first_failed) {
        first_failed = at;
        error = std::current_exception();
      }
    }
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace sixhop
