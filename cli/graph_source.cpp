#include "sixhop/cli/graph_source.hpp"

#include <xxhash.h>

#include "sixhop/algorithms/models/rewire.hpp"
#include "sixhop/cli/generated_graph.hpp"
#include "sixhop/io/load_graph.hpp"
#include "sixhop/io/results/identity.hpp"

namespace sixhop {

GraphSource::GraphSource(Runtime& runtime, const Settings& settings)
    : runtime_(&runtime), settings_(&settings) {
  const std::vector<std::string>& graphs = settings.graphs;
  if (std::ranges::none_of(graphs, names_generated_graph)) {
    inputs_.emplace(runtime.comm, std::vector<Path>(graphs.begin(), graphs.end()), settings.load);
  } else if (graphs.size() > 1) {
    throw bad_input("a generated graph must be the only input; join its parameters with commas");
  }
}

std::string GraphSource::describe_origin(const LoadOptions& options) const {
  Json origin{settings_->graph_options,
              settings_->rewire ? settings_->seed : 0,
              options.merge,
              options.keep_everything,
              options.keep_own_weights,
              options.allow_negative_weights};
  std::vector<Path> files = inputs_->files();
  if (options.nodes) files.push_back(*options.nodes);
  runtime_->comm.on_root([&] {
    for (const Path& file : files) {
      origin.push_back(inputs_->is_spooled(file)
                           ? Json(hash_file(file))
                           : Json{hash_file(file, Count{1} << 20), canonical(file).string(),
                                  last_write_time(file).time_since_epoch().count()});
    }
  });
  const std::string text = to_text(origin);
  return runtime_->comm.broadcast(fmt::format("{:016x}", XXH3_64bits(text.data(), text.size())));
}

Graph GraphSource::load(const LoadOptions& options, bool needs_direction,
                        const CheckpointFolder* folder) {
  if (folder != nullptr && inputs_) {
    origin_ = describe_origin(options);
    if (std::optional<Graph> kept = folder->load_graph(origin_, options)) {
      if (!needs_direction || !kept->facts().ambiguous()) return std::move(*kept);
    }
  }
  const Stopwatch clock;
  Graph graph = !inputs_ ? generate_graph(*runtime_, settings_->graphs[0], settings_->seed, options)
                         : load_graph(*runtime_, *inputs_, options);
  if (graph.facts().ambiguous() &&
      (needs_direction || settings_->rewire ||
       settings_->restriction.component == Restriction::Component::largest_strong)) {
    throw bad_input(
        "{} does not say whether it is directed, and no arc has a reverse; the answer "
        "depends on it, so give --directed or --undirected",
        settings_->graphs[0] == "-" ? "standard input" : settings_->graphs[0]);
  }
  graph = settings_->restriction.apply(std::move(graph));
  if (settings_->rewire) graph = rewire(graph, settings_->seed);
  load_s_ = runtime_->comm.max(clock.seconds());
  parsed_ = inputs_ && !inputs_->is_store();
  return graph;
}

bool GraphSource::worth_keeping() const {
  constexpr double long_parse_s = 0.5;
  if (!parsed_ || settings_->keep_graph == "never") return false;
  return settings_->keep_graph == "always" || load_s_ >= long_parse_s;
}

std::string GraphSource::direction_reason(const Graph& graph) const {
  const GraphFacts& facts = graph.facts();
  if (settings_->load.direction != Direction::unstated) {
    return facts.directed ? "--directed was given" : "--undirected was given";
  }
  if (settings_->load.project || settings_->load.bipartite) return "so is a two-mode table";
  if (!inputs_) return "generated graphs are, unless --directed is given";
  if (facts.ambiguous()) return "the file does not say, and no arc has a reverse";
  if (facts.nodes_left_out + facts.edges_left_out > 0 || settings_->rewire)
    return "so is the input";
  switch (facts.stated) {
    case Direction::unstated:
      if (!facts.directed) return "every arc has an equal reverse";
      return "some arcs have an equal reverse and some do not";
    case Direction::directed_unless_symmetric:
      if (!facts.directed) return "the file says directed, but every arc has an equal reverse";
      [[fallthrough]];
    default:
      return "the file says so";
  }
}

}  // namespace sixhop
