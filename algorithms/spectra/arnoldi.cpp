#include "sixhop/algorithms/spectra/arnoldi.hpp"

#include <boost/serialization/array.hpp>
#include <cmath>

#include "sixhop/algorithms/spectra/ritz.hpp"
#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/random.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// Below this, a vector is only rounding error.
constexpr double negligible = 1e-14;

void add_multiple(KrylovRow& into, const KrylovRow& row, double factor) {
  for (std::size_t at = 0; at < krylov_size; ++at) into[at] += row[at] * factor;
}

double dot(const KrylovRow& left, const KrylovRow& right) {
  std::array<double, 4> sums{};
  for (std::size_t at = 0; at < krylov_size; at += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane) sums[lane] += left[at + lane] * right[at + lane];
  }
  return sums[0] + sums[1] + (sums[2] + sums[3]);
}

/// A vector's products with the basis, and with itself.
struct Overlap {
  KrylovRow basis{};
  double own = 0;

  Overlap& operator+=(const Overlap& other) {
    add_multiple(basis, other.basis, 1);
    own += other.own;
    return *this;
  }
};

class Arnoldi {
 public:
  Arnoldi(const Graph& graph, LinearOperator apply, const ArnoldiOptions& options)
      : graph_(&graph), apply_(apply), options_(options), basis_(graph), work_(graph) {}

  Eigenpair run() && {
    start();
    Ritz ritz;
    bool converged = false;
    Supersteps steps(*graph_, "eigenvalue");
    steps.keep("basis", basis_);
    steps.keep("images", images_);
    steps.keep("size", size_);
    steps.keep("power", power_);
    steps.keep("products", products_);
    steps.run([&] {
      const bool exhausted = !extend();
      const bool full = size_ + 1 == krylov_size;
      if (!exhausted && !full && power_ == 1) return true;
      // Hosts of different ages must not part ways over a last digit.
      ritz = graph_->comm().broadcast(std::vector{solve_projection(images_, size_)})[0];
      converged = exhausted || ritz.residual <= options_.tolerance * std::abs(ritz.value);
      if (converged || products_ >= options_.most_products) return false;
      if (full && !raise_power(std::abs(ritz.value))) restart(ritz);
      return true;
    });
    return finish(ritz, converged);
  }

 private:
  void start() {
    images_ = {};
    size_ = 0;
    basis_.fill({});
    for_each_node(*graph_,
                  [&](Node node) { work_[node] = Random(1, graph_->index(node)).unit() - 0.4; });
    store_work(std::sqrt(subtract({}).own));
  }

  /// Adds a vector to the basis. Returns false if the operator leads to nothing new.
  bool extend() {
    for_each_node(*graph_, [&](Node node) { work_[node] = basis_[node][size_]; });
    for (Count product = 0; product < power_; ++product) apply_(work_);
    products_ += power_;
    // Gram-Schmidt needs a second pass to stay orthogonal.
    const Overlap first = subtract({});
    const Overlap second = subtract(first.basis);
    const double norm = std::sqrt(subtract(second.basis).own);
    KrylovRow& image = images_[size_++] = first.basis;
    add_multiple(image, second.basis, 1);
    if (norm < negligible) return false;
    image[size_] = norm;
    store_work(norm);
    return true;
  }

  /// Takes this combination of the basis from `work_`, and measures what is left.
  Overlap subtract(const KrylovRow& combination) {
    return graph_->comm().sum(
        parallel_sum_tasks(divide_up(graph_->owned(), 2048), [&](std::size_t task) {
          return with_best_instructions([&] {
            Overlap overlap;
            const std::size_t end = std::min<std::size_t>(graph_->owned(), (task + 1) * 2048);
            for (std::size_t node = task * 2048; node < end; ++node) {
              const double left = work_[node] -= dot(basis_[node], combination);
              add_multiple(overlap.basis, basis_[node], left);
              overlap.own += left * left;
            }
            return overlap;
          });
        }));
  }

  void store_work(double norm) {
    for_each_node(*graph_, [&](Node node) { basis_[node][size_] = work_[node] / norm; });
  }

  /// After the first cycle, goes to the highest odd power that leaves the eigenvalue large.
  bool raise_power(double modulus) {
    if (products_ >= krylov_size) return false;
    while (power_ < 15 && std::pow(modulus, power_ + 2) > 0.003) power_ += 2;
    if (power_ > 1) start();
    return power_ > 1;
  }

  void restart(const Ritz& ritz) {
    parallel_ranges(graph_->owned(), 2048, [&](Range nodes) {
      with_best_instructions([&] {
        for (std::size_t node = nodes.begin; node < nodes.end; ++node) {
          KrylovRow changed{};
          for (std::size_t at = 0; at < krylov_size; ++at)
            add_multiple(changed, ritz.change[at], basis_[node][at]);
          basis_[node] = changed;
        }
      });
    });
    images_ = ritz.images;
    size_ = ritz.size;
  }

  /// Measures the eigenvalue and its residual afresh, on the operator itself.
  Eigenpair finish(const Ritz& ritz, bool converged) {
    NodeArray<double> imaginary(*graph_);
    const auto vector = [&](Node node) {
      return std::complex(dot(basis_[node], ritz.real), dot(basis_[node], ritz.imaginary));
    };
    const auto image = [&](Node node) { return std::complex(work_[node], imaginary[node]); };
    for_each_node(*graph_, [&](Node node) {
      work_[node] = vector(node).real();
      imaginary[node] = vector(node).imag();
    });
    apply_(work_);
    apply_(imaginary);
    const std::complex<double> value =
        sum_over_nodes(*graph_, [&](Node node) { return std::conj(vector(node)) * image(node); });
    const double squares = sum_over_nodes(
        *graph_, [&](Node node) { return std::norm(image(node) - value * vector(node)); });
    for_each_node(*graph_, [&](Node node) { work_[node] = vector(node).real(); });
    return {value, std::sqrt(squares), std::move(work_), converged};
  }

  const Graph* graph_;
  LinearOperator apply_;
  ArnoldiOptions options_;
  NodeArray<KrylovRow> basis_;
  NodeArray<double> work_;
  KrylovMatrix images_{};
  std::size_t size_ = 0;  ///< how many vectors have their image; the basis has one more
  Count power_ = 1;
  Count products_ = 0;
};

}  // namespace

Eigenpair dominant_eigenpair(const Graph& graph, LinearOperator apply,
                             const ArnoldiOptions& options) {
  graph.require_memory("the eigenvalue", sizeof(KrylovRow) + 16, 0);
  return Arnoldi(graph, apply, options).run();
}

}  // namespace sixhop
