// The formats that sixhop reads. To add one, write its reader and list it in format.cpp.
#pragma once

#include <span>
#include <string_view>

#include "sixhop/io/source/source.hpp"

namespace sixhop {

class Intake;

struct GraphFormat {
  std::string_view name;  ///< for --format
  std::string_view title;
  /// Collective. Null for the graph store, which holds a finished graph.
  void (*read)(Intake&);
  /// Whether the graph may be spread over several files.
  bool takes_parts = false;
};

[[nodiscard]] std::span<const GraphFormat> formats();
[[nodiscard]] const GraphFormat& format_named(std::string_view name);
/// What a file is, by its first bytes or else by its name.
[[nodiscard]] const GraphFormat& guess_format(const Source& source, std::string_view start);

void read_edge_tables(Intake& intake);
void read_adjacency_lists(Intake& intake);
void read_groups(Intake& intake);
void read_matrix_market(Intake& intake);
void read_metis(Intake& intake);
void read_dimacs(Intake& intake);
void read_graphalytics(Intake& intake);
void read_pajek(Intake& intake);
void read_gml(Intake& intake);
void read_graphml(Intake& intake);
void read_webgraph(Intake& intake);
void read_webgraph_text(Intake& intake);

/// The first line of the edge lists that sixhop writes, before "directed" or "undirected".
inline constexpr std::string_view edge_list_mark = "# sixhop edge list: ";

}  // namespace sixhop
