#pragma once

#include <array>
#include <cstddef>

namespace sixhop {

/// Several numbers that travel and add up together, so that programs can share a sweep.
template <class T, std::size_t count>
struct Lanes : std::array<T, count> {
  template <class Wide>
  operator Lanes<Wide, count>() const {
    Lanes<Wide, count> wide;
    for (std::size_t lane = 0; lane < count; ++lane) wide[lane] = (*this)[lane];
    return wide;
  }

  Lanes& operator+=(const Lanes& other) {
    for (std::size_t lane = 0; lane < count; ++lane) (*this)[lane] += other[lane];
    return *this;
  }

  friend Lanes operator+(Lanes left, const Lanes& right) { return left += right; }

  friend Lanes operator*(Lanes left, T factor) {
    for (T& value : left) value *= factor;
    return left;
  }
};

}  // namespace sixhop
