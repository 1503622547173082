#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sixhop {

/// Describes a number, or a fixed-size array of numbers, to code that stores it.
struct NumberType {
  enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real };

  Kind kind = Kind::unsigned_integer;
  std::size_t number_bytes = 1;
  std::size_t numbers = 1;

  [[nodiscard]] std::size_t bytes() const { return number_bytes * numbers; }
  bool operator==(const NumberType&) const = default;
};

template <class T>
constexpr NumberType number_type() {
  using Kind = NumberType::Kind;
  if constexpr (std::is_floating_point_v<T>) {
    return {Kind::real, sizeof(T)};
  } else if constexpr (std::is_integral_v<T>) {
    const bool is_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;
    return {is_signed ? Kind::signed_integer : Kind::unsigned_integer, sizeof(T)};
  } else {
    NumberType type = number_type<typename T::value_type>();
    type.numbers = sizeof(T) / type.number_bytes;
    return type;
  }
}

}  // namespace sixhop
