#pragma once

#include <cmath>
#include <cstdint>

namespace sixhop {

/// A number from zero up, with a double's digits and almost any size. A grid of 600 by 600 nodes
/// has more shortest paths between two corners than a double can count.
class Vast {
 public:
  Vast() = default;
  explicit Vast(double value, std::int64_t steps = 0) : digits_(value), steps_(steps) {
    if (digits_ > step) {
      digits_ /= step;
      ++steps_;
    }
  }

  explicit operator double() const {
    return steps_ == 0 ? digits_
                       : std::ldexp(digits_, static_cast<int>(std::max<std::int64_t>(steps_, -9)) *
                                                 step_bits);
  }

  Vast& operator+=(const Vast& other) {
    if (other.digits_ == 0) return *this;
    if (steps_ == other.steps_) return *this = Vast(digits_ + other.digits_, steps_);
    if (digits_ == 0) return *this = other;
    const std::int64_t top = std::max(steps_, other.steps_);
    return *this = Vast(static_cast<double>(Vast(digits_, steps_ - top)) +
                            static_cast<double>(Vast(other.digits_, other.steps_ - top)),
                        top);
  }

  friend Vast operator*(const Vast& left, const Vast& right) {
    return Vast(left.digits_ * right.digits_, left.steps_ + right.steps_);
  }
  friend Vast operator/(const Vast& left, const Vast& right) {
    return Vast(left.digits_ / right.digits_, left.steps_ - right.steps_);
  }
  friend bool is_positive(const Vast& number) { return number.digits_ > 0; }

 private:
  static constexpr int step_bits = 256;
  static constexpr double step = 0x1p256;

  double digits_ = 0;
  std::int64_t steps_ = 0;
};

inline bool is_positive(double number) { return number > 0; }

}  // namespace sixhop
