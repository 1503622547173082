#include "sixhop/algorithms/spectra/ritz.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>
#include <numeric>
#include <vector>

#include "sixhop/engine/error.hpp"

namespace sixhop {
namespace {

using Place = Eigen::Index;
using Eigen::MatrixXd;
using Whole = Eigen::Matrix<double, krylov_size, krylov_size>;

/// Eigen's columns are the rows of the array.
auto view(KrylovMatrix& matrix) { return Eigen::Map<Whole>(matrix[0].data()); }
auto view(const KrylovMatrix& matrix) { return Eigen::Map<const Whole>(matrix[0].data()); }

/// An orthonormal basis for the first `count` vectors of `order`, and their conjugates.
MatrixXd span_of(const Eigen::EigenSolver<MatrixXd>& solver, const std::vector<Place>& order,
                 std::size_t count) {
  const MatrixXd& parts = solver.pseudoEigenvectors();
  std::vector<Place> chosen;
  for (std::size_t at = 0; at < count; ++at) {
    // The real and imaginary parts of a pair of vectors stand side by side.
    const double imaginary = solver.eigenvalues()[order[at]].imag();
    for (const Place column :
         {order[at], order[at] + (imaginary > 0 ? 1 : 0) - (imaginary < 0 ? 1 : 0)}) {
      if (std::ranges::count(chosen, column) == 0) chosen.push_back(column);
    }
  }
  const MatrixXd vectors = parts(Eigen::all, chosen);
  return vectors.householderQr().householderQ() *
         MatrixXd::Identity(vectors.rows(), vectors.cols());
}

}  // namespace

Ritz solve_projection(const KrylovMatrix& images, std::size_t size) {
  const auto count = static_cast<Place>(size);
  const MatrixXd inside = view(images).topLeftCorner(count, count);
  const MatrixXd outside = view(images).block(count, 0, 1, count);
  const Eigen::EigenSolver<MatrixXd> solver(inside);
  if (solver.info() != Eigen::Success)
    throw Error(Status::not_converged, "the eigenvalue solver has failed");
  std::vector<Place> order(size);
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](Place at) { return std::abs(solver.eigenvalues()[at]); });

  Ritz ritz{solver.eigenvalues()[order[0]]};
  const Eigen::VectorXcd best = solver.eigenvectors().col(order[0]);
  std::complex<double> residual;
  for (std::size_t at = 0; at < size; ++at) {
    const std::complex<double> entry = best[static_cast<Place>(at)];
    ritz.real[at] = entry.real();
    ritz.imaginary[at] = entry.imag();
    residual += images[at][size] * entry;
  }
  ritz.residual = std::abs(residual);

  // Vectors that are nearly parallel do not span what the operator keeps; then fewer must do.
  MatrixXd basis;
  MatrixXd reduced;
  for (std::size_t keep = std::max<std::size_t>(size / 2, 1); keep > 0; keep /= 2) {
    basis = span_of(solver, order, keep);
    const MatrixXd mapped = inside * basis;
    reduced = basis.transpose() * mapped;
    if ((mapped - basis * reduced).norm() <= 1e-12 * inside.norm()) break;
  }
  const Place kept = basis.cols();
  ritz.size = static_cast<std::size_t>(kept);
  view(ritz.images).topLeftCorner(kept, kept) = reduced;
  view(ritz.images).block(kept, 0, 1, kept) = outside * basis;
  view(ritz.change).topLeftCorner(kept, count) = basis.transpose();
  ritz.change[size][ritz.size] = 1;
  return ritz;
}

}  // namespace sixhop
