#include <boost/locale/utf.hpp>

#include "sixhop/engine/id_list.hpp"
#include "sixhop/engine/reduce.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/writers/writers.hpp"

namespace sixhop {
namespace {

bool fits_in_xml(std::string_view text) {
  for (const auto* next = text.begin(); next != text.end();) {
    const std::uint32_t code = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    const bool is_control = code < ' ' && code != '\t' && code != '\n' && code != '\r';
    if (is_control || code > 0x10ffff || code == 0xfffe || code == 0xffff) return false;
  }
  return true;
}

void add_escaped(TextBlock& block, std::string_view text, const SharedText& file) {
  if (!fits_in_xml(text)) {
    throw bad_input(
        "{}: XML cannot hold {}, which is not UTF-8 or has a control character; choose another "
        "format",
        file.name(), in_quotes(text));
  }
  for (const char byte : text) {
    // As they are, tabs and line ends would become spaces.
    if (byte == '&' || byte == '<' || byte == '>' || byte == '"' || (byte > 0 && byte < ' ')) {
      block.add("&#", static_cast<Count>(byte), ';');
    } else {
      block.add(byte);
    }
  }
}

/// The narrowest type that other tools would give each cell back from.
std::string_view type_of(const Graph& graph, const Attribute& column) {
  constexpr std::array types{"long", "double", "string"};
  return types.at(max_over_nodes(graph, [&](Node position) -> std::size_t {
    const std::string_view cell = column.cells[position];
    if (cell.empty() || (is_plain_integer(cell) && cell.size() < 19)) return 0;
    const bool is_real = looks_numeric(cell) &&
                         cell.find_first_of(".eE") != std::string_view::npos && !cell.contains(',');
    return is_real ? 1 : 2;
  }));
}

std::string graphml_heading(const Graph& graph, const SharedText& file) {
  TextBlock text;
  text.add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- ", writer_mark,
           " -->\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
  for (Count column = 0; column < graph.attributes().size(); ++column) {
    text.add("<key id=\"d", column, R"(" for="node" attr.name=")");
    add_escaped(text, graph.attributes()[column].name, file);
    text.add("\" attr.type=\"", type_of(graph, graph.attributes()[column]), "\"/>\n");
  }
  if (graph.weighted())
    text.add(R"(<key id="weight" for="edge" attr.name="weight" attr.type="double"/>)", '\n');
  text.add("<graph edgedefault=\"", graph.directed() ? "" : "un", "directed\">\n");
  return std::string(text.text());
}

}  // namespace

void write_graphml(const Graph& graph, SharedText& file) {
  file.append(graphml_heading(graph, file));
  const Buffer<std::uint32_t> indices = graph.visible_indices();
  const IdList ids = fetch_ids(graph, indices);
  const auto add_id = [&](TextBlock& text, std::string_view before, Node node) {
    text.add(before);
    if (ids.kind == IdKind::numbers) {
      text.add(ids.numbers[node]);
    } else {
      add_escaped(text, ids.texts[node], file);
    }
  };
  append_by_node(graph, file, [&](TextBlock& text, Node node) {
    add_id(text, "<node id=\"", node);
    text.add("\">");
    for (Count column = 0; column < graph.attributes().size(); ++column) {
      const std::string_view cell = graph.attributes()[column].cells[graph.position(node)];
      if (cell.empty()) continue;
      text.add("<data key=\"d", column, "\">");
      add_escaped(text, cell, file);
      text.add("</data>");
    }
    text.add("</node>\n");
  });
  append_by_edge(graph, indices, file,
                 [&](TextBlock& text, Node source, Node target, const double* weight) {
                   add_id(text, "<edge source=\"", source);
                   add_id(text, "\" target=\"", target);
                   if (weight == nullptr) return text.add("\"/>\n");
                   text.add(R"("><data key="weight">)", *weight, "</data></edge>\n");
                 });
  file.append("</graph>\n</graphml>\n");
}

}  // namespace sixhop
