#include "sixhop/cli/generated_graph.hpp"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <map>

#include "sixhop/algorithms/models/generators.hpp"
#include "sixhop/cli/options.hpp"
#include "sixhop/engine/build_graph.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

struct Values : std::map<std::string, std::string> {
  [[nodiscard]] Count whole(const std::string& key) const { return parse_count(at(key)); }
  [[nodiscard]] double real(const std::string& key) const { return parse_number(at(key)); }
};

struct Model {
  std::string name;
  /// With their defaults.
  std::vector<std::pair<std::string, std::optional<std::string>>> parameters;
  EdgeList (*make)(const Runtime&, const Values&, const Generation&);
  /// Whether the nodes get their place in a square lattice as the attributes x and y.
  bool has_places = false;

  [[nodiscard]] std::string usage() const {
    std::string text = "gen:" + name;
    for (const auto& [key, preset] : parameters) text += "," + key + "=N";
    return text;
  }
};

std::vector<Model> models() {
  return {
      {"kron",
       {{"scale", {}}, {"degree", "16"}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return kronecker(runtime, values.whole("scale"), values.whole("degree"), how);
       }},
      {"gnm",
       {{"n", {}}, {"edges", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return gnm(runtime, values.whole("n"), values.whole("edges"), how);
       }},
      {"gnp",
       {{"n", {}}, {"p", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return gnp(runtime, values.whole("n"), values.real("p"), how);
       }},
      {"ws",
       {{"n", {}}, {"k", {}}, {"p", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return watts_strogatz(runtime, values.whole("n"), values.whole("k"), values.real("p"),
                               how);
       }},
      {"ba",
       {{"n", {}}, {"m", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return barabasi_albert(runtime, values.whole("n"), values.whole("m"), how);
       }},
      {"chung-lu",
       {{"n", {}}, {"edges", {}}, {"gamma", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return chung_lu(runtime, values.whole("n"), values.whole("edges"), values.real("gamma"),
                         how);
       }},
      {"grid",
       {{"side", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& /*how*/) {
         return grid(runtime, values.whole("side"));
       }},
      {"kleinberg",
       {{"side", {}}, {"r", "2"}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return kleinberg(runtime, values.whole("side"), values.real("r"), how);
       },
       true},
  };
}

Model find_model(const std::string& name) {
  std::vector<std::string> usages;
  for (const Model& model : models()) {
    if ("gen:" + model.name == name) return model;
    usages.push_back(model.usage());
  }
  throw bad_input("there is no such model; there are {}", absl::StrJoin(usages, " "));
}

Values read_values(const Model& model, std::span<const std::string> words) {
  Values values;
  for (const std::string& word : words) {
    const std::pair<std::string, std::string> pair = absl::StrSplit(word, absl::MaxSplits('=', 1));
    const bool known = std::ranges::any_of(
        model.parameters, [&](const auto& one) { return one.first == pair.first; });
    if (!known || values.contains(pair.first)) {
      throw bad_input("{} does not fit {}", in_quotes(word), model.usage());
    }
    values[pair.first] = pair.second;
  }
  for (const auto& [key, preset] : model.parameters) {
    if (preset) values.try_emplace(key, *preset);
    if (!values.contains(key)) throw bad_input("{} is missing from {}", key, model.usage());
  }
  return values;
}

std::vector<Attribute> lattice_places(const Graph& graph, Count side) {
  std::vector<Attribute> axes{{"x", {}}, {"y", {}}};
  for (Index index = graph.indices().begin; index < graph.indices().end; ++index) {
    axes[0].cells.push_back(std::to_string(index % side));
    axes[1].cells.push_back(std::to_string(index / side));
  }
  return axes;
}

Graph make_graph(Runtime& runtime, const std::string& name, const Generation& how,
                 const WeightRules& rules) try {
  const std::vector<std::string> words = absl::StrSplit(name, ',');
  const Model model = find_model(words[0]);
  const Values values = read_values(model, std::span(words).subspan(1));
  Graph graph = build_graph(runtime, model.make(runtime, values, how),
                            {how.directed ? Direction::directed : Direction::undirected, rules});
  if (model.has_places) graph.set_attributes(lattice_places(graph, values.whole("side")));
  return graph;
} catch (const Error& error) {
  if (error.status() != Status::bad_input) throw;
  throw bad_input("{}: {}", printable(name), error.what());
}

}  // namespace

Graph generate_graph(Runtime& runtime, const std::string& name, std::uint64_t seed,
                     const LoadOptions& options) {
  if (!options.columns.empty() || options.events.any() || options.project || options.bipartite ||
      (options.weight && options.weight != "count")) {
    throw bad_input("{}: a generated graph has no columns; only --weight count applies",
                    printable(name));
  }
  Graph graph = make_graph(runtime, name, {seed, options.direction == Direction::directed},
                           options.rules(false));
  if (!options.nodes) return graph;
  return NodeTable(runtime, Source(*options.nodes), options.nodes_header, false)
      .add_to(std::move(graph));
}

}  // namespace sixhop
