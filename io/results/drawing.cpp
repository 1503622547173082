#include "sixhop/io/results/drawing.hpp"

#include <absl/cleanup/cleanup.h>
#include <graphviz/gvc.h>

#include <cmath>

#include "sixhop/engine/error.hpp"
#include "sixhop/io/report/html.hpp"

namespace sixhop {
namespace {

struct Circle {
  double x = 0;
  double y = 0;
  double radius = 0;
};

constexpr double side = 720;
constexpr double border = 50;

/// Graphviz sees only numbers, never the users' texts. It gets no labels either, since its plugin
/// for measuring them reads freed memory in a second context.
std::vector<Circle> lay_out_dots(const Drawing& drawing) {
  const bool is_large = drawing.dots.size() > 500;
  std::string text =
      R"(strict graph { pack=true; packmode="graph"; overlap=false; start=1; maxiter=60;)"
      R"(node [shape=point, width=0.3, label=""];)";
  for (std::size_t dot = 0; dot < drawing.dots.size(); ++dot) text += fmt::format("{};", dot);
  for (const auto& [from, to] : drawing.edges) text += fmt::format("{}--{};", from, to);
  agseterr(AGMAX);
  GVC_t* const context = gvContext();
  Agraph_t* const graph = agmemread((text + "}").c_str());
  const absl::Cleanup release = [&] {
    gvFreeLayout(context, graph);
    agclose(graph);
    gvFreeContext(context);
  };
  if (gvLayout(context, graph, is_large ? "sfdp" : "neato") != 0)
    throw failure("Graphviz could not lay out the graph; install its neato plugin");
  const double largest =
      std::min(22.0, 0.28 * side / std::sqrt(static_cast<double>(drawing.dots.size())));
  const pointf size = GD_bb(graph).UR;
  const double scale = (side - 2 * border) / std::max({size.x, size.y, 1.0});
  std::vector<Circle> circles;
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    circles.push_back({side / 2 + (ND_coord(node).x - size.x / 2) * scale,
                       side / 2 + (ND_coord(node).y - size.y / 2) * scale,
                       largest * std::sqrt(std::max(drawing.dots[circles.size()].share, 0.03))});
  }
  return circles;
}

std::string draw_edges(const Drawing& drawing, const std::vector<Circle>& circles) {
  std::string path;
  for (const auto& [from, to] : drawing.edges) {
    const Circle& start = circles[from];
    const Circle& end = circles[to];
    const double angle = std::atan2(start.y - end.y, start.x - end.x);
    const auto off_end = [&](double turn, double length) {
      return fmt::format("{:.1f} {:.1f}",
                         end.x + end.radius * std::cos(angle) + length * std::cos(angle + turn),
                         end.y + end.radius * std::sin(angle) + length * std::sin(angle + turn));
    };
    path += fmt::format("M{:.1f} {:.1f}L{}", start.x, start.y, off_end(0, 0));
    if (drawing.directed && drawing.edges.size() <= 2000)
      path += fmt::format("M{}L{} {}", off_end(0.35, 7), off_end(0, 0), off_end(-0.35, 7));
    // XML parsers refuse an attribute of many megabytes.
    if (path.size() % 65536 < 32) path += "\"/>\n<path d=\"";
  }
  const double width =
      std::clamp(20 / std::sqrt(static_cast<double>(drawing.edges.size() + 1)), 0.08, 1.2);
  return fmt::format(
      "<g fill=\"none\" stroke=\"#8a8f98\" stroke-width=\"{:.2f}\"><path d=\"{}\"/></g>\n", width,
      path);
}

/// Names as many of the largest dots as have room.
std::string draw_names(const Drawing& drawing, const std::vector<Circle>& circles) {
  constexpr std::size_t most_names = 40;
  std::string svg;
  std::vector<Circle> taken;
  for (std::size_t at = 0; at < circles.size() && taken.size() < most_names; ++at) {
    const std::string& name = drawing.dots[at].name;
    const double half_width = 3.2 * static_cast<double>(name.size());
    const Circle box{std::max(half_width, std::min(circles[at].x, side - half_width)),
                     circles[at].y + 4, half_width};
    if (name.size() > 48 || std::ranges::any_of(taken, [&](const Circle& other) {
          return std::abs(other.y - box.y) < 13 &&
                 std::abs(other.x - box.x) < other.radius + box.radius + 3;
        }))
      continue;
    taken.push_back(box);
    svg += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\">{}</text>\n", box.x, box.y, escaped(name));
  }
  return "<g text-anchor=\"middle\" stroke=\"#fff\" stroke-width=\"2.5\" paint-order=\"stroke\" "
         "pointer-events=\"none\">" +
         svg + "</g>\n";
}

}  // namespace

std::string draw_svg(const Drawing& drawing) {
  const std::vector<Circle> circles = lay_out_dots(drawing);
  std::string svg = draw_edges(drawing, circles);
  for (std::size_t at = 0; at < circles.size(); ++at) {
    const Drawing::Dot& dot = drawing.dots[at];
    svg += fmt::format(
        "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\" stroke=\"#fff\" "
        "stroke-width=\"0.6\"><title>{}: {}</title></circle>\n",
        circles[at].x, circles[at].y, circles[at].radius, dot.colour, escaped(dot.name),
        escaped(dot.remark));
  }
  svg += draw_names(drawing, circles);
  double y = side;
  svg += fmt::format("<text x=\"12\" y=\"{}\">{}</text>\n", y, escaped(drawing.caption));
  for (std::size_t at = 0; at < drawing.legend.size(); ++at) {
    const std::size_t x = 12 + at % 3 * 235;
    y += at % 3 == 0 ? 18 : 0;
    svg += fmt::format(
        "<rect x=\"{}\" y=\"{}\" width=\"10\" height=\"10\" fill=\"{}\"/><text x=\"{}\" "
        "y=\"{}\">{}</text>\n",
        x, y - 9, drawing.legend[at][0], x + 15, y, escaped(drawing.legend[at][1]));
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\" "
      "font-family=\"sans-serif\" font-size=\"11\">\n<rect width=\"100%\" height=\"100%\" "
      "fill=\"#fff\"/>\n{2}</svg>\n",
      side, y + 12, svg);
}

}  // namespace sixhop
