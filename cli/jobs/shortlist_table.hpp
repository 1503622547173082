#pragma once

#include "sixhop/engine/shortlists.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

/// Collective. `titles` name the node, the partner and the scores.
template <std::size_t scores>
Table shortlist_table(std::string name, const Shortlists<scores>& lists, const Graph& nodes,
                      const Graph& partners, const std::array<const char*, scores + 2>& titles) {
  std::array<std::vector<std::uint32_t>, 2> ends;
  std::vector<Count> places;
  std::array<std::vector<double>, scores> figures;
  lists.for_each([&](std::uint32_t node, Count place, std::uint32_t partner, auto values) {
    ends[0].push_back(node);
    ends[1].push_back(partner);
    places.push_back(place + 1);
    for (std::size_t at = 0; at < scores; ++at) figures[at].push_back(values[at]);
  });
  Table table{std::move(name), places.size()};
  table.columns.push_back(id_list_column(nodes, titles[0], ends[0]));
  table.columns.push_back(id_list_column(partners, titles[1], ends[1]));
  table.columns.push_back(list_column("rank", std::move(places)));
  for (std::size_t at = 0; at < scores; ++at)
    table.columns.push_back(list_column(titles[at + 2], std::move(figures[at])));
  return table;
}

}  // namespace sixhop
