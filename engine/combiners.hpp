// A combiner says what travels along arcs (`Message`) and how the messages to one node merge into
// a `Total`. `combine` must be associative and commutative, and `identity` must change nothing.
#pragma once

#include <algorithm>
#include <limits>

namespace sixhop {

/// `Sum<float, double>` sends half the bytes of `Sum<double>`, and still adds in double precision.
template <class T, class Wide = T>
struct Sum {
  using Message = T;
  using Total = Wide;
  static constexpr Total identity{};
  static constexpr bool only_improvements = false;
  static Total combine(Total left, Total right) { return left + right; }
};

/// In a `Wave`, a node hears a message only if it is less than all that it has heard before.
template <class T>
struct Min {
  using Message = T;
  using Total = T;
  static constexpr T identity = std::numeric_limits<T>::has_infinity
                                    ? std::numeric_limits<T>::infinity()
                                    : std::numeric_limits<T>::max();
  static constexpr bool only_improvements = true;
  static T combine(T left, T right) { return std::min(left, right); }
};

template <class T>
struct Max {
  using Message = T;
  using Total = T;
  static constexpr T identity = std::numeric_limits<T>::lowest();
  static constexpr bool only_improvements = true;
  static T combine(T left, T right) { return std::max(left, right); }
};

/// A message with no content, for a `Wave`. A node hears it once, and never if it started active.
struct Signal {
  using Message = Signal;
  using Total = Signal;
};

/// Stands for the arc function of a program that takes no account of weights.
struct Unweighted {};

}  // namespace sixhop
