#pragma once

#include <vector>

#include "sixhop/io/report/figures.hpp"

namespace sixhop {

/// What a study found, in a few plain sentences of HTML for each subject that it covered.
[[nodiscard]] std::vector<std::string> findings(Figures& figures);

struct TraitName {
  const char* key;
  const char* words;
};

inline constexpr std::array<TraitName, 3> trait_words{{{"heavy_tails", "heavy tails"},
                                                       {"high_clustering", "high clustering"},
                                                       {"short_paths", "short paths"}}};

/// The keys of the models in a study's results.
[[nodiscard]] std::vector<std::string> models_tried(const Figures& figures);

}  // namespace sixhop
