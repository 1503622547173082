#include "sixhop/cli/settings.hpp"

#include <absl/strings/str_split.h>

#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

using Effect = Option::Effect;

char parse_delimiter(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return blanks;
  if (text.size() == 1 && text != "\"" && std::isalnum(static_cast<unsigned char>(text[0])) == 0) {
    return text[0];
  }
  throw bad_input("expected tab, space or one punctuation mark, not {}", in_quotes(text));
}

// These take effect through the graph, whose fingerprint tells one run from another.
void declare_reading(Options& options, LoadOptions& load, Restriction& restriction) {
  const auto flag = [&](const char* name, auto& target, auto value, const char* help) -> Option& {
    return options.add_custom(name, "", help,
                              [&target, value](const std::string&) { target = value; });
  };
  const std::size_t first = options.all().size();
  flag("directed", load.direction, Direction::directed, "Read each line as an arc");
  flag("undirected", load.direction, Direction::undirected, "Read each line as an edge")
      .excludes("directed");
  options.add_input("nodes", load.nodes, "Node table: ids in column 1, attributes after it");
  options.add_custom("columns", "A,B", "The columns of an edge's ends, by name or from 1",
                     [&load](const std::string& text) {
                       load.columns = absl::StrSplit(text, ',');
                       if (load.columns.size() == 2) return;
                       throw bad_input("expected two columns, such as 1,2, not {}",
                                       in_quotes(text));
                     });
  options.add("weight", "COL", load.weight,
              "The column of weights; 'weight' is a format's own, 'count' the number of repeats");
  options.add_custom("delimiter", "MARK", "What parts the columns, if the file does not show it",
                     [&load](const std::string& text) { load.delimiter = parse_delimiter(text); });
  flag("header", load.header, true, "The first row names the columns");
  flag("no-header", load.header, false, "The first row is an edge").excludes("header");
  flag("nodes-header", load.nodes_header, true, "The first row of --nodes names the columns");
  flag("nodes-no-header", load.nodes_header, false, "The first row of --nodes is a node")
      .excludes("nodes-header");
  flag("largest-component", restriction, Restriction::largest_weak,
       "Use only the largest weak component");
  flag("largest-strong-component", restriction, Restriction::largest_strong,
       "Use only the largest strong component")
      .excludes("largest-component");
  for (std::size_t at = first; at < options.all().size(); ++at) {
    options.all()[at].affects(Effect::none);
  }
}

}  // namespace

void Settings::declare(Options& options) {
  declare_reading(options, load, restriction);
  options.add("output", "DIR", directory, "Write summary.json, tables and plots there")
      .affects(Effect::none);
  options.add_flag("overwrite", overwrite, "Replace what another job, graph or options left")
      .affects(Effect::none);
  options.add_choice("tables", {"tsv", "h5"}, tables, "The format of the tables")
      .affects(Effect::report)
      .needs_directory();
  options.add_flag("json", json, "Print summary.json in place of the readable summary")
      .affects(Effect::none);
  options.add_flag("quiet", quiet, "Show no progress").affects(Effect::none);
  options.add("seed", "N", seed, "The seed of all randomness").affects(Effect::none);
  options.add("threads", "N", threads, "Threads in each rank (default: its share of the cores)")
      .between(1, 1024)
      .affects(Effect::none);
  options
      .add_custom("memory", "SIZE", "Budget for each rank (default: its share of the host's)",
                  [this](const std::string& text) { memory_bytes = parse_bytes(text); })
      .affects(Effect::none);
  options
      .add_custom("checkpoint-every", "D", "Time between checkpoints, or 'never' (default: 10m)",
                  [this](const std::string& text) { schedule.every_s = parse_seconds(text); })
      .affects(Effect::none)
      .needs_directory();
  options
      .add_custom("time-limit", "D", "Take a checkpoint and exit with 75 in time for this limit",
                  [this](const std::string& text) { schedule.time_limit_s = parse_seconds(text); })
      .affects(Effect::none)
      .needs_directory();
  options
      .add_choice("keep-graph", {"auto", "always", "never"}, keep_graph,
                  "Keep the parsed graph beside the checkpoints")
      .affects(Effect::none)
      .needs_directory();
}

}  // namespace sixhop
