// Lets the compiler use newer instructions in a kernel, while the program still runs on any host.
#pragma once

namespace sixhop {

#ifdef __x86_64__

/// Whether the host has AVX2 and its companions. Setting SIXHOP_BASELINE makes it say no.
[[nodiscard]] bool has_avx2();

template <class Kernel>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto run_with_avx2(Kernel& kernel) {
  return kernel();
}

#endif

/// Runs `kernel()`, compiled with all that it calls for the best instructions that the host has.
/// The results are the same either way.
template <class Kernel>
auto with_best_instructions(Kernel kernel) {
#ifdef __x86_64__
  if (has_avx2()) return run_with_avx2(kernel);
#endif
  return kernel();
}

}  // namespace sixhop
