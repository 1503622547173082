// The small dense problems of the restarted Arnoldi method.
#pragma once

#include <array>
#include <complex>
#include <cstddef>

namespace sixhop {

inline constexpr std::size_t krylov_size = 32;

/// A vector in terms of the basis, or one node's entry in each vector of the basis.
using KrylovRow = std::array<double, krylov_size>;
using KrylovMatrix = std::array<KrylovRow, krylov_size>;

struct Ritz {
  /// The estimate of greatest modulus, with the norm of its residual and its vector.
  std::complex<double> value;
  double residual = 0;
  KrylovRow real{};
  KrylovRow imaginary{};

  /// A smaller basis that keeps the best estimates: old vector i adds `change[i][j]` to new vector
  /// j.
  KrylovMatrix change{};
  KrylovMatrix images{};
  std::size_t size = 0;
};

/// `images[j]` is what the operator makes of basis vector j, for the first `size` of them. These
/// lie in the span of the first `size` + 1.
[[nodiscard]] Ritz solve_projection(const KrylovMatrix& images, std::size_t size);

}  // namespace sixhop
