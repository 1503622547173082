#include "sixhop/cli/jobs/picture.hpp"

#include <cmath>

#include "sixhop/algorithms/distances/bfs.hpp"
#include "sixhop/algorithms/ranking/pagerank.hpp"
#include "sixhop/algorithms/structure/cores.hpp"
#include "sixhop/io/results/drawing.hpp"
#include "sixhop/io/results/readable.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

constexpr const char* grey = "#b4b8bf";
constexpr std::array hues{"#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377",
                          "#ee7733", "#009988", "#997700", "#332288", "#ffaabb"};

/// Collective: the nodes to show, by PageRank, which is their score.
std::vector<ScoredNode> choose_nodes(const Graph& graph, const Underlying& undirected,
                                     const PictureOptions& options, std::string& shows) {
  const NodeArray<double> ranks = pagerank(graph, {.tolerance = 1e-4}).rank;
  const bool is_whole = !options.centre && graph.node_count() <= options.most_nodes;
  const NodeArray<std::uint32_t> depths =
      is_whole
          ? NodeArray<std::uint32_t>(graph)
          : undirected.to_given(
                options.centre
                    ? bfs(undirected.graph(), *options.centre, Side::out, {options.hops}).distance
                    : core_numbers(undirected.graph()));
  const auto is_eligible = [&](Node node) {
    return !options.centre || (depths[node] != unreached && depths[node] <= options.hops);
  };
  const Count eligible = sum_over_nodes(graph, [&](Node node) { return Count{is_eligible(node)}; });
  std::vector<ScoredNode> mine;
  for (const ScoredNode& chosen :
       top_nodes(graph, std::min(options.most_nodes, eligible), [&](Node node) {
         return (options.centre ? -1.0 : 1.0) * depths[node] + ranks[node] / 2;
       })) {
    if (const std::optional<Node> node = graph.find(chosen.index))
      mine.push_back({chosen.index, ranks[*node]});
  }
  std::vector<ScoredNode> nodes = graph.comm().concatenate(mine);
  std::ranges::sort(nodes, {},
                    [](const ScoredNode& node) { return std::pair(-node.score, node.index); });
  const std::string part =
      nodes.size() < eligible ? fmt::format("{} of the ", with_commas(nodes.size())) : "The ";
  shows = part + counted(eligible, "node");
  if (options.centre) {
    shows += fmt::format(" within {} of {}", counted(options.hops, "hop"),
                         graph.ids_of({*options.centre})[0]);
  } else if (!is_whole) {
    shows += ", from the innermost cores";
  }
  return nodes;
}

std::vector<std::array<std::uint32_t, 2>> edges_among(const Graph& graph,
                                                      const std::vector<Index>& indices) {
  Buffer<std::uint32_t> dots(graph.visible(), no_node);
  for (std::uint32_t dot = 0; dot < indices.size(); ++dot) {
    if (const std::optional<Node> node = graph.find(indices[dot])) dots[*node] = dot;
  }
  graph.halo().share(graph.comm(), graph.halo().out, dots.data());
  std::vector<std::array<std::uint32_t, 2>> edges;
  for (Node node = 0; node < graph.owned(); ++node) {
    if (dots[node] == no_node) continue;
    for (const Node other : graph.adjacency(Side::out).neighbours(node)) {
      if (dots[other] != no_node && (graph.directed() ? other != node : dots[node] < dots[other]))
        edges.push_back({dots[node], dots[other]});
    }
  }
  edges = graph.comm().concatenate(edges);
  std::ranges::sort(edges);
  return edges;
}

/// The commonest groups get a hue each.
void colour_groups(Drawing& drawing, const std::vector<std::string>& groups) {
  std::map<std::string, Count> sizes;
  for (const std::string& group : groups) {
    if (!is_missing(group)) ++sizes[group];
  }
  std::vector<std::string> names = map_list(sizes, [](const auto& entry) { return entry.first; });
  std::ranges::stable_sort(names, std::greater(),
                           [&](const std::string& name) { return sizes[name]; });
  names.resize(std::min(names.size(), hues.size()));
  for (std::size_t at = 0; at < names.size(); ++at) drawing.legend.push_back({hues[at], names[at]});
  for (std::size_t dot = 0; dot < groups.size(); ++dot) {
    const auto at = static_cast<std::size_t>(std::ranges::find(names, groups[dot]) - names.begin());
    drawing.dots[dot].colour = at < names.size() ? hues[at] : grey;
  }
}

/// For numbers with more distinct values than there are hues. Returns whether they are such.
bool colour_by_size(Drawing& drawing, const std::vector<std::string>& cells) {
  std::map<double, std::string> values;
  const bool decimal_comma = std::ranges::any_of(cells, shows_decimal_comma);
  for (const std::string& cell : cells) {
    if (is_missing(cell)) continue;
    if (!looks_numeric(cell) || (!decimal_comma && cell.contains(','))) return false;
    if (const double value = parse_real(cell, decimal_comma); !std::isnan(value))
      values[value] = cell;
  }
  if (values.size() <= hues.size()) return false;
  // Evenly by order, so that one outlier does not flatten the rest.
  std::map<std::string, std::string> shades;
  drawing.legend.clear();
  for (const auto& [value, cell] : values) {
    const auto mixed = [&](double light, double dark) {
      return std::lround(
          std::lerp(light, dark,
                    static_cast<double>(shades.size()) / static_cast<double>(values.size() - 1)));
    };
    const std::string shade =
        fmt::format("rgb({},{},{})", mixed(250, 40), mixed(215, 30), mixed(90, 130));
    if (shades.empty() || shades.size() == values.size() / 2 || shades.size() + 1 == values.size())
      drawing.legend.push_back({shade, cell});
    shades[cell] = shade;
  }
  for (std::size_t dot = 0; dot < cells.size(); ++dot) {
    const bool is_known =
        !is_missing(cells[dot]) && values.contains(parse_real(cells[dot], decimal_comma));
    drawing.dots[dot].colour =
        is_known ? shades[values[parse_real(cells[dot], decimal_comma)]] : grey;
  }
  return true;
}

void colour_dots(const Graph& graph, const PictureOptions& options,
                 const std::vector<Index>& indices, Drawing& drawing) {
  if (options.attribute == nullptr && options.communities == nullptr) return;
  const std::string title = options.attribute != nullptr ? options.attribute->name : "community";
  std::vector<std::string> groups = graph.texts_of(indices, [&](std::size_t position) {
    return options.attribute != nullptr
               ? std::string(options.attribute->cells[position])
               : std::to_string((*options.communities)[graph.node_at(position)]);
  });
  if (options.attribute == nullptr)
    groups = graph.ids_of(
        map_list(groups, [](const std::string& index) -> Index { return std::stoull(index); }));
  if (options.attribute == nullptr || !colour_by_size(drawing, groups))
    colour_groups(drawing, groups);
  if (options.attribute == nullptr) drawing.legend.clear();
  for (std::size_t dot = 0; dot < groups.size(); ++dot)
    drawing.dots[dot].remark += fmt::format(", {} {}", title, groups[dot]);
  drawing.caption += fmt::format(" Colours are by {}.", title);
}

}  // namespace

Picture make_picture(const Graph& graph, const Underlying& undirected,
                     const PictureOptions& options) {
  Picture picture{{"graph"}};
  const std::vector<ScoredNode> nodes = choose_nodes(graph, undirected, options, picture.shows);
  const std::vector<Index> indices = map_list(nodes, &ScoredNode::index);
  Drawing drawing{picture.shows + ". Areas are by PageRank.",
                  {},
                  edges_among(graph, indices),
                  graph.directed() && !graph.facts().ambiguous()};
  for (const Json& node : describe_scores(graph, nodes, "pagerank")) {
    const std::string label = node.value("label", "");
    const double rank = node["pagerank"];
    drawing.dots.push_back({label.empty() ? node["node"].get<std::string>() : label,
                            fmt::format("PageRank {:.2g}", rank), rank / nodes[0].score, hues[0]});
  }
  colour_dots(graph, options, indices, drawing);
  graph.comm().on_root([&] { picture.plot.svg = draw_svg(drawing); });
  picture.nodes = nodes.size();
  picture.edges = drawing.edges.size();
  return picture;
}

}  // namespace sixhop
