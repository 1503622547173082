// The eigenvalue of greatest modulus of a linear operator on per-node vectors, by the Arnoldi
// method with thick restarts (Stewart 2001).
//
// If 31 steps do not find it, the method goes on with an odd power of the operator, which parts
// moduli that lie close together. Memory: 290 bytes a node.
#pragma once

#include <complex>

#include "sixhop/engine/node_array.hpp"

namespace sixhop {

/// Collective: replaces a vector by its image. No eigenvalue may have a modulus above 1.
using LinearOperator = absl::FunctionRef<void(NodeArray<double>&)>;

struct Eigenpair {
  std::complex<double> value;
  /// The norm of A x - value x, for the eigenvector x of norm 1.
  double residual = 0;
  NodeArray<double> real_part;
  bool converged = false;
};

struct ArnoldiOptions {
  /// On the residual, relative to the eigenvalue.
  double tolerance = 1e-10;
  /// How often the operator may be applied.
  Count most_products = 100000;
};

/// Collective.
[[nodiscard]] Eigenpair dominant_eigenpair(const Graph& graph, LinearOperator apply,
                                           const ArnoldiOptions& options);

}  // namespace sixhop
