#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "sixhop/engine/parallel.hpp"

namespace sixhop {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Zeroed, cache-line aligned memory. Large blocks sit on huge pages and cost nothing until
/// touched.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t bytes);
  Pages(Pages&& other) noexcept { swap(other); }
  Pages& operator=(Pages&& other) noexcept {
    Pages(std::move(other)).swap(*this);
    return *this;
  }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Gives the first `bytes` back to the system. They must not be used again.
  void release_front(std::size_t bytes);

 private:
  void swap(Pages& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(mapping_, other.mapping_);
  }

  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::span<std::byte> mapping_;  // empty for a small block, which is on the heap
};

/// A fixed-size array of plain values that starts as zeros.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(std::size_t size) : pages_(size * sizeof(T)) {}
  Buffer(std::size_t size, const T& value) : Buffer(size) { fill(value); }

  [[nodiscard]] std::size_t size() const { return pages_.size() / sizeof(T); }
  [[nodiscard]] bool empty() const { return pages_.size() == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.data()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  T& operator[](std::size_t at) { return data()[at]; }
  const T& operator[](std::size_t at) const { return data()[at]; }

  void fill(const T& value) {
    parallel_ranges(size(), divide_up(huge_page_bytes, sizeof(T)), [&](Range range) {
      std::fill(data() + range.begin, data() + range.end, value);
    });
  }

  /// Makes room for `size` values, keeping none. For scratch space.
  void fit(std::size_t size) {
    if (size <= this->size()) return;
    pages_ = {};
    pages_ = Pages((size + size / 4) * sizeof(T));
  }

  void release_front(std::size_t count) { pages_.release_front(count * sizeof(T)); }

 private:
  Pages pages_;
};

}  // namespace sixhop
