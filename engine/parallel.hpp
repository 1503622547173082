// The threads of one rank. A body may throw, but must not communicate.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "sixhop/engine/types.hpp"

namespace sixhop {

void set_thread_count(int threads);
[[nodiscard]] std::size_t thread_count();
[[nodiscard]] std::size_t thread_index();

/// Runs `task(0)` to `task(count - 1)`, handed out in order to whichever thread is free.
void parallel_tasks(std::size_t count, absl::FunctionRef<void(std::size_t)> task);

/// Runs `body(Range)` over [0, count) in runs of `grain`.
template <class Body>
void parallel_ranges(std::size_t count, std::size_t grain, Body body) {
  if (count <= grain) {
    if (count > 0) body(Range{0, count});
    return;
  }
  parallel_tasks(divide_up(count, grain), [&](std::size_t task) {
    body(Range{task * grain, std::min(count, (task + 1) * grain)});
  });
}

/// Enough light items to outweigh handing them to a thread. A multiple of a bitmap's word.
inline constexpr std::size_t default_grain = 16384;

template <class Body>
void parallel_for(std::size_t count, Body body) {
  parallel_ranges(count, default_grain, [&](Range range) {
    for (std::size_t at = range.begin; at < range.end; ++at) body(at);
  });
}

/// Adds up the results of `task` with `+=`, in an order that the thread count does not change.
template <class Task>
auto parallel_sum_tasks(std::size_t count, Task task) {
  using Total = std::invoke_result_t<Task&, std::size_t>;
  if (count == 1) return task(0);
  std::vector<Total> parts(count);
  parallel_tasks(count, [&](std::size_t at) { parts[at] = task(at); });
  Total total{};
  for (const Total& part : parts) total += part;
  return total;
}

template <class Term>
auto parallel_sum(std::size_t count, Term term) {
  return parallel_sum_tasks(divide_up(count, default_grain), [&](std::size_t task) {
    std::invoke_result_t<Term&, std::size_t> total{};
    const std::size_t end = std::min(count, (task + 1) * default_grain);
    for (std::size_t at = task * default_grain; at < end; ++at) total += term(at);
    return total;
  });
}

/// One `T` for each thread, each on cache lines of its own.
template <class T>
class PerThread {
 public:
  PerThread() : slots_(thread_count()) {}

  [[nodiscard]] T& mine() { return slots_[thread_index()].value; }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  T& operator[](std::size_t thread) { return slots_[thread].value; }

  template <class Visit>
  void each(Visit visit) {
    for (Slot& slot : slots_) visit(slot.value);
  }

  /// Moves the values out.
  [[nodiscard]] std::vector<T> take() {
    std::vector<T> values;
    each([&](T& value) { values.push_back(std::move(value)); });
    return values;
  }

  /// For lists: all of them, end to end.
  [[nodiscard]] T joined() {
    T all;
    each([&](const T& part) { all.append_range(part); });
    return all;
  }

 private:
  struct alignas(128) Slot {
    T value{};
  };
  std::vector<Slot> slots_;
};

}  // namespace sixhop
