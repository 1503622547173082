#include "sixhop/io/load_graph.hpp"

#include "sixhop/io/hdf5/graph_store.hpp"
#include "sixhop/io/text/edge_table.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

Direction stated_direction(const std::vector<EdgeLayout>& layouts) {
  const EdgeLayout* teller = nullptr;
  for (const EdgeLayout& layout : layouts) {
    if (layout.direction == Direction::unstated) continue;
    if (teller != nullptr && (teller->direction == Direction::undirected) !=
                                 (layout.direction == Direction::undirected)) {
      throw bad_input("{} and {} disagree on direction; give --directed or --undirected",
                      teller->file.path.string(), layout.file.path.string());
    }
    if (teller == nullptr || layout.direction == Direction::directed) teller = &layout;
  }
  return teller != nullptr ? teller->direction : Direction::unstated;
}

std::vector<EdgeLayout> find_layouts(const Comm& comm, const std::vector<Path>& files,
                                     const LoadOptions& options) {
  const bool by_count = options.weight == "count";
  const EdgeTableOptions table{
      .columns = options.columns,
      .weight = by_count ? std::nullopt : options.weight,
      .keep_own_weights = (options.keep_own_weights || options.keep_everything) && !by_count,
      .direction_given = options.direction != Direction::unstated,
      .header = options.header,
      .delimiter = options.delimiter};
  std::vector<EdgeLayout> layouts;
  for (const Path& file : files) {
    if (is_hdf5(file)) throw bad_input("{}: a graph store must be the only input", file.string());
    layouts.push_back(find_edge_layout(comm, file, table));
  }
  return layouts;
}

/// Whether the rows have weights to read. They must in all files or in none.
bool agree_on_weights(const Runtime& runtime, const std::vector<EdgeLayout>& layouts,
                      const LoadOptions& options) {
  const auto with =
      std::ranges::find_if(layouts, [](const EdgeLayout& one) { return one.weight.has_value(); });
  const auto without = std::ranges::find_if(
      layouts, [](const EdgeLayout& one) { return one.has_rows && !one.weight; });
  if (with != layouts.end() && without != layouts.end()) {
    throw bad_input("{} has weights but {} has none", with->file.path.string(),
                    without->file.path.string());
  }
  if (without != layouts.end() && without->own_weight && !options.weight &&
      options.mention_weights) {
    runtime.note(fmt::format(
        "column {} of {} seems to hold weights, which this run ignores; to "
        "use them, give --weight {}",
        *without->own_weight + 1, without->file.path.string(), *without->own_weight + 1));
  }
  return with != layouts.end();
}

}  // namespace

WeightRules LoadOptions::rules(bool has_weights) const {
  if (keep_everything) return {{{has_weights, has_weights, true}}};
  if (weight == "count") return WeightRules::only(WeightRule::count);
  return has_weights && (weight || keep_own_weights) ? WeightRules::only(merge) : WeightRules{};
}

std::vector<Path> expand_inputs(const std::vector<Path>& inputs) {
  std::vector<Path> files;
  for (const Path& input : inputs) {
    std::error_code unreadable;
    if (!is_directory(input, unreadable)) {
      files.push_back(input);
      continue;
    }
    std::vector<Path> parts;
    for (const Path& part : std::filesystem::directory_iterator(input)) {
      const char first = part.filename().string()[0];
      if (first != '.' && first != '_' && part.extension() != ".crc") parts.push_back(part);
    }
    if (parts.empty()) throw bad_input("{}: the directory has no part files", input.string());
    std::ranges::sort(parts);
    files.insert(files.end(), parts.begin(), parts.end());
  }
  return files;
}

Graph load_graph(Runtime& runtime, const std::vector<Path>& inputs, const LoadOptions& options) {
  const Comm& comm = runtime.comm;
  const std::vector<Path> files = expand_inputs(inputs);
  if (comm.min(files.size()) != comm.max(files.size())) {
    throw bad_input(
        "ranks see different part files; inputs must be on a file system that all share");
  }
  for (const Path& file : files) shared_file_size(comm, file);
  if (files.size() == 1 && is_hdf5(files[0])) return read_graph_store(runtime, files[0], options);

  const std::vector<EdgeLayout> layouts = find_layouts(comm, files, options);
  const BuildOptions build{
      options.direction != Direction::unstated ? options.direction : stated_direction(layouts),
      options.rules(agree_on_weights(runtime, layouts, options))};
  EdgeList edges(build.weights[WeightRule::total] || build.weights[WeightRule::least]);
  std::optional<NodeTable> nodes;
  if (options.nodes) {
    nodes.emplace(runtime, *options.nodes, options.nodes_header, layouts[0].delimiter != blanks);
  }
  const ScanOptions scan{options.block_bytes, [&](double done) {
                           // Early lines are often shorter than later ones, so this errs on the low
                           // side.
                           const auto records = static_cast<double>(comm.sum(edges.size()));
                           require_build_memory(comm, std::max(records, 0.8 * records / done), 0,
                                                build.weights);
                         }};
  read_edge_tables(runtime, layouts, options.allow_negative_weights, scan, edges);
  if (nodes) nodes->add_nodes_to(edges);
  if (!comm.any(edges.size() > 0))
    throw bad_input("{}: there are no edges in it", inputs[0].string());
  Graph graph = build_graph(runtime, std::move(edges), build);
  if (nodes) graph.set_attributes(nodes->attributes(graph));
  return graph;
}

}  // namespace sixhop
