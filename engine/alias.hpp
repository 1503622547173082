// Walker's alias method, which draws from any discrete distribution in constant time.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace sixhop {

class AliasBuilder {
 public:
  /// `mass` must have a mean of 1, and is used up. Calls `share(cell, kept, donor)` for the cells
  /// that stand for themselves only with probability `kept`, and otherwise for `donor`.
  template <class Share>
  void build(std::span<double> mass, Share share) {
    auto& [light, heavy] = by_size_;
    light.clear();
    heavy.clear();
    for (std::size_t cell = 0; cell < mass.size(); ++cell)
      by_size_[mass[cell] < 1 ? 0 : 1].push_back(cell);
    while (!light.empty() && !heavy.empty()) {
      const std::size_t cell = light.back();
      const std::size_t donor = heavy.back();
      light.pop_back();
      share(cell, mass[cell], donor);
      mass[donor] -= 1 - mass[cell];
      if (mass[donor] >= 1) continue;
      heavy.pop_back();
      light.push_back(donor);
    }
  }

 private:
  std::array<std::vector<std::size_t>, 2> by_size_;
};

}  // namespace sixhop
