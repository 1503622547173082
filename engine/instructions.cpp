#include "sixhop/engine/instructions.hpp"

#include <cstdlib>

namespace sixhop {

#ifdef __x86_64__

bool has_avx2() {
  static const bool found = [] {
    __builtin_cpu_init();  // since this may run before main
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           std::getenv("SIXHOP_BASELINE") == nullptr;
  }();
  return found;
}

#endif

}  // namespace sixhop
