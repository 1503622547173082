#include "sixhop/io/formats/format.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

using Lines = std::vector<std::string>;

constexpr std::array all_formats{
    GraphFormat{"edges", "a table of edges", read_edge_tables, true},
    GraphFormat{"adjacency", "an adjacency list", read_adjacency_lists, true},
    GraphFormat{"groups", "a list of groups", read_groups},
    GraphFormat{"mtx", "a Matrix Market file", read_matrix_market},
    GraphFormat{"metis", "a METIS file", read_metis},
    GraphFormat{"dimacs", "a DIMACS file", read_dimacs},
    GraphFormat{"graphalytics", "a Graphalytics graph", read_graphalytics},
    GraphFormat{"pajek", "a Pajek file", read_pajek},
    GraphFormat{"gml", "a GML file", read_gml},
    GraphFormat{"graphml", "a GraphML file", read_graphml},
    GraphFormat{"webgraph", "a WebGraph BV graph", read_webgraph},
    GraphFormat{"webgraph-text", "a WebGraph text file", read_webgraph_text},
    GraphFormat{"store", "a graph store", nullptr}};

Lines words_of(const std::string& line) {
  return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

bool is_dimacs(const Lines& lines) {
  const auto first =
      std::ranges::find_if(lines, [](const std::string& line) { return !line.starts_with('c'); });
  const Lines words = first != lines.end() ? words_of(*first) : Lines();
  return words.size() == 4 && words[0] == "p" && !looks_numeric(words[1]) &&
         looks_numeric(words[2]) && looks_numeric(words[3]);
}

bool is_gml(const Lines& lines) {
  // Before the graph, there may be a few lines such as its creator's name.
  std::string text =
      absl::StrJoin(std::span(lines).first(std::min<std::size_t>(8, lines.size())), "\n");
  std::erase_if(text, is_blank);
  text.insert(0, "\n");
  return text.contains("\ngraph[") || text.contains("\ngraph\n[");
}

std::string_view by_content(const Source& source, std::string_view start) {
  if (start.starts_with("\x89HDF\r\n")) return "store";
  if (start.starts_with(byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  if (start.starts_with(edge_list_mark)) return "edges";
  Lines lines;
  for (const absl::string_view whole :
       absl::StrSplit(lower_case(start), absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    const std::string line(absl::StripAsciiWhitespace(whole));
    if (line.find("%matrixmarket") < 2 && lines.empty()) return "mtx";
    if (!is_comment_mark(line[0])) lines.push_back(line);
  }
  if (lines.empty()) return "";
  const auto opens_with = [&](auto... texts) { return (lines[0].starts_with(texts) || ...); };
  if (opens_with("*vertices", "*network")) return "pajek";
  if (opens_with("<?xml", "<graphml", "<!--", "<!doctype", "<gexf", "<html")) return "graphml";
  if (is_dimacs(lines)) return "dimacs";
  if (is_gml(lines)) return "gml";
  const bool is_dot =
      opens_with("digraph", "graph ", "graph{", "strict ") && lines[0].contains('{');
  if (is_dot || opens_with("{\"", "[{") || lines[0] == "{" || lines[0] == "[") {
    throw bad_input("{}: this looks like {}, which sixhop does not read; export GraphML or a table",
                    source.name, is_dot ? "Graphviz DOT" : "JSON");
  }
  return "";
}

std::string_view by_name(const Source& source) {
  constexpr std::array<std::array<std::string_view, 2>, 9> extensions{
      {{".mtx", "mtx"},
       {".graph", "metis"},
       {".metis", "metis"},
       {".gr", "dimacs"},
       {".gml", "gml"},
       {".graphml", "graphml"},
       {".adj", "adjacency"},
       {".adjlist", "adjacency"},
       {".graph-txt", "webgraph-text"}}};
  for (const auto& [extension, name] : extensions) {
    if (source.extension() == extension) return name;
  }
  return "edges";
}

}  // namespace

std::span<const GraphFormat> formats() { return all_formats; }

const GraphFormat& format_named(std::string_view name) {
  const auto* const found = std::ranges::find(all_formats, name, &GraphFormat::name);
  if (found == all_formats.end()) throw bad_input("there is no format {}", in_quotes(name));
  return *found;
}

const GraphFormat& guess_format(const Source& source, std::string_view start) {
  const std::string_view name = by_content(source, start);
  return format_named(name.empty() ? by_name(source) : name);
}

}  // namespace sixhop
