#include "sixhop/cli/generated_graph.hpp"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <map>

#include "sixhop/algorithms/models/generators.hpp"
#include "sixhop/cli/options.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

using Values = std::map<std::string, Count>;

struct Model {
  std::string name;
  /// With their defaults.
  std::vector<std::pair<std::string, std::optional<Count>>> parameters;
  EdgeList (*make)(const Runtime&, const Values&, const Generation&);

  [[nodiscard]] std::string usage() const {
    std::string text = "gen:" + name;
    for (const auto& [key, preset] : parameters) text += "," + key + "=N";
    return text;
  }
};

std::vector<Model> models() {
  return {
      {"kron",
       {{"scale", {}}, {"degree", 16}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return kronecker(runtime, values.at("scale"), values.at("degree"), how);
       }},
      {"gnm",
       {{"n", {}}, {"edges", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& how) {
         return gnm(runtime, values.at("n"), values.at("edges"), how);
       }},
      {"grid",
       {{"side", {}}},
       [](const Runtime& runtime, const Values& values, const Generation& /*how*/) {
         return grid(runtime, values.at("side"));
       }},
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
    values[pair.first] = parse_count(pair.second);
  }
  for (const auto& [key, preset] : model.parameters) {
    if (preset) values.try_emplace(key, *preset);
    if (!values.contains(key)) throw bad_input("{} is missing from {}", key, model.usage());
  }
  return values;
}

EdgeList make_edges(const Runtime& runtime, const std::string& name, const Generation& how) try {
  const std::vector<std::string> words = absl::StrSplit(name, ',');
  const Model model = find_model(words[0]);
  return model.make(runtime, read_values(model, std::span(words).subspan(1)), how);
} catch (const Error& error) {
  if (error.status() != Status::bad_input) throw;
  throw bad_input("{}: {}", printable(name), error.what());
}

}  // namespace

Graph generate_graph(Runtime& runtime, const std::string& name, std::uint64_t seed,
                     const LoadOptions& options) {
  if (!options.columns.empty() || (options.weight && options.weight != "count")) {
    throw bad_input("{}: a generated graph has no columns; only --weight count applies",
                    printable(name));
  }
  const bool directed = options.direction == Direction::directed;
  Graph graph =
      build_graph(runtime, make_edges(runtime, name, {seed, directed}),
                  {directed ? Direction::directed : Direction::undirected, options.rules(false)});
  if (!options.nodes) return graph;
  return NodeTable(runtime, *options.nodes, options.nodes_header, false).add_to(std::move(graph));
}

}  // namespace sixhop
