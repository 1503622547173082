// Names in the graph store, shared by its writer and its reader.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "sixhop/engine/graph.hpp"

namespace sixhop::store {

inline constexpr std::array<std::pair<const char*, Count GraphFacts::*>, 10> counts{{
    {"nodes", &GraphFacts::nodes},
    {"edges", &GraphFacts::edges},
    {"self_loops", &GraphFacts::self_loops},
    {"isolated", &GraphFacts::isolated},
    {"records", &GraphFacts::records},
    {"repeats_merged", &GraphFacts::repeats_merged},
    {"reverse_listings", &GraphFacts::reverse_listings},
    {"mutual_arcs", &GraphFacts::mutual_arcs},
    {"nodes_left_out", &GraphFacts::nodes_left_out},
    {"edges_left_out", &GraphFacts::edges_left_out},
}};

/// In the order of their enums.
inline constexpr std::array<std::string_view, 4> directions{"unstated", "undirected", "directed",
                                                            "directed unless symmetric"};
inline constexpr std::array<std::string_view, 3> id_kinds{"numbers", "signed numbers", "names"};

inline std::string dataset(Side side, std::string_view name) {
  return (side == Side::out ? "out/" : "in/") + std::string(name);
}

inline std::string dataset(Side side, WeightRule rule) {
  constexpr PerRule<std::string_view> names{{"weight", "least_weight", "count"}};
  return dataset(side, names[rule]);
}

inline std::string attribute(std::size_t column) { return "attributes/" + std::to_string(column); }

}  // namespace sixhop::store
