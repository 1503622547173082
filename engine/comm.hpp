#pragma once

#include <absl/functional/function_ref.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "sixhop/engine/error.hpp"
#include "sixhop/engine/types.hpp"

namespace sixhop {

/// Starts MPI for as long as it lives, unless the program has done so itself.
class MpiSession {
 public:
  MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  ~MpiSession();

 private:
  bool started_here_ = false;
};

/// The ranks of a job. All of them must make each call that communicates, in the same order.
///
/// Every such call opens with a gate, at which a rank that has thrown tells the others. So inside
/// `together`, an exception on one rank becomes the same `Error` on all, and none is left waiting.
class Comm {
 public:
  /// What this rank has spent on communicating so far.
  struct Costs {
    Count bytes_sent = 0;    ///< not counting MPI's own headers
    double wait_s = 0;       ///< inside MPI, by the clock
    double processor_s = 0;  ///< the same in processor time, since MPI spins as it waits
  };

  explicit Comm(MPI_Comm ranks = MPI_COMM_WORLD);
  Comm(const Comm&) = delete;
  Comm& operator=(const Comm&) = delete;
  ~Comm();

  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }
  [[nodiscard]] MPI_Comm native() const { return comm_; }
  [[nodiscard]] const Costs& costs() const { return costs_; }
  [[nodiscard]] Count bytes_sent() const { return costs_.bytes_sent; }
  /// Messages travel in pieces of at most this size, since MPI counts in `int`.
  void set_piece_bytes(std::size_t bytes) { piece_bytes_ = bytes; }

  /// Runs `work`. If it throws on any rank, throws the lowest such rank's error on all.
  void together(absl::FunctionRef<void()> work) const;
  /// Runs `work` on the first rank while the others wait.
  void on_root(absl::FunctionRef<void()> work) const;
  void barrier() const { gate({}); }

  /// Every rank's `value`, in rank order.
  template <class T>
  [[nodiscard]] std::vector<T> all_gather(const T& value) const {
    static_assert(std::is_trivially_copyable_v<T>);
    if constexpr (sizeof(T) > sizeof(Ticket::payload)) {
      return concatenate(std::vector<T>{value});
    } else {
      gate(std::as_bytes(std::span(&value, 1)));
      std::vector<T> values(size_);
      for (std::size_t from = 0; from < size_; ++from) {
        std::memcpy(static_cast<void*>(&values[from]), tickets_[from].payload.data(), sizeof(T));
      }
      return values;
    }
  }

  /// Adds up every rank's `value` with `+=`, in rank order.
  template <class T>
  [[nodiscard]] T sum(const T& value) const {
    if (size_ == 1) return value;
    T total{};
    for (const T& part : all_gather(value)) total += part;
    return total;
  }

  template <class T>
  [[nodiscard]] T max(const T& value) const {
    return size_ == 1 ? value : std::ranges::max(all_gather(value));
  }

  template <class T>
  [[nodiscard]] T min(const T& value) const {
    return size_ == 1 ? value : std::ranges::min(all_gather(value));
  }

  [[nodiscard]] bool any(bool value) const { return max(value ? 1 : 0) == 1; }
  /// Adds up each position over the ranks, in place. Sums wrap around.
  void sum_each(std::span<Count> values) const;

  /// The first rank's `list` (a vector or string of plain values), on every rank.
  template <class List>
  [[nodiscard]] List broadcast(const List& list) const {
    return concatenate(is_root() ? list : List{});
  }

  /// Every rank's `list`, joined in rank order, on every rank. For short lists.
  template <class List>
  [[nodiscard]] List concatenate(const List& list) const {
    if (size_ == 1) return list;
    using Item = List::value_type;
    const std::vector<std::size_t> sizes = all_gather(list.size() * sizeof(Item));
    std::size_t bytes = 0;
    for (const std::size_t size : sizes) bytes += size;
    List joined(bytes / sizeof(Item), Item{});
    gather_bytes(std::as_bytes(std::span(list)), sizes, std::as_writable_bytes(std::span(joined)));
    return joined;
  }

  /// Sends `outgoing[r]` to rank r, and returns what each rank sent here.
  template <class List>
  [[nodiscard]] std::vector<List> all_to_all(std::vector<List> outgoing) const {
    if (size_ == 1) return outgoing;
    std::vector<List> incoming(size_);
    incoming[rank_].swap(outgoing[rank_]);
    std::vector<std::span<const std::byte>> sends;
    sends.reserve(size_);
    for (const List& list : outgoing) sends.push_back(std::as_bytes(std::span(list)));
    all_to_all_bytes(sends, [&](std::size_t from, std::size_t bytes) {
      if (from == rank_) return std::span<std::byte>();
      incoming[from].resize(bytes / sizeof(typename List::value_type));
      return std::as_writable_bytes(std::span(incoming[from]));
    });
    return incoming;
  }

  /// The same, with what arrives joined in rank order.
  template <class List>
  [[nodiscard]] List exchange_joined(std::vector<List> outgoing) const {
    std::vector<List> parts = all_to_all(std::move(outgoing));
    List joined = std::move(parts[0]);
    for (List& part : std::span(parts).subspan(1)) {
      const List taken = std::move(part);
      joined.append_range(taken);
    }
    return joined;
  }

  /// `all_to_all` into the caller's memory: `place(rank, bytes)` says where a message goes.
  void all_to_all_bytes(
      std::span<const std::span<const std::byte>> sends,
      absl::FunctionRef<std::span<std::byte>(std::size_t, std::size_t)> place) const;

  /// Sends `sends[r]` to rank r and fills `receives[r]` from it. Both ends know the sizes.
  void exchange(std::span<const std::span<const std::byte>> sends,
                std::span<const std::span<std::byte>> receives) const;

 private:
  /// What each rank shows at a gate. Small reductions ride along, at no extra latency.
  struct Ticket {
    Status status = Status::done;
    std::array<std::byte, 44> payload{};
  };

  void gate(std::span<const std::byte> payload, const Error* error = nullptr) const;
  void gather_bytes(std::span<const std::byte> mine, std::span<const std::size_t> sizes,
                    std::span<std::byte> joined) const;

  MPI_Comm comm_ = MPI_COMM_NULL;
  std::size_t rank_ = 0;
  std::size_t size_ = 1;
  std::size_t piece_bytes_ = std::size_t{1} << 30;
  mutable std::vector<Ticket> tickets_;
  mutable Costs costs_;
};

}  // namespace sixhop
