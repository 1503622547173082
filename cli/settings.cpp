#include "sixhop/cli/settings.hpp"

#include "sixhop/cli/reading_options.hpp"

namespace sixhop {

void Settings::declare(Options& options, bool takes_graph) {
  if (takes_graph) declare_graph(options);
  declare_run(options);
}

void Settings::declare_graph(Options& options) {
  const std::size_t first = options.all().size();
  options.start_group("Reading the graph");
  declare_reading(options, load);
  options.start_group("Making a graph of a log");
  declare_events(options, load);
  options.start_group("Taking a part of the graph");
  restriction.declare(options);
  options.add_flag("rewire", rewire, "Use a random graph with the same degrees in its place")
      .excludes("weight");
  for (std::size_t at = first; at < options.all().size(); ++at) {
    // These take effect through the graph, whose fingerprint tells one run from another.
    Option& option = options.all()[at].affects(Option::Effect::none);
    option.set = [this, name = option.name, set = option.set](const std::string& text) {
      set(text);
      graph_options.push_back(fmt::format("{}={}", name, text));
    };
  }
}

void Settings::declare_run(Options& options) {
  using Effect = Option::Effect;
  options.start_group("Running and writing");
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
  options.add_flag("trace", trace, "Write trace.json, with each rank's supersteps, for Perfetto")
      .affects(Effect::none)
      .needs_directory();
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
                  [this](const std::string& text) {
                    schedule.time_limit_s = parse_seconds(text);
                    has_time_limit = true;
                  })
      .affects(Effect::none)
      .needs_directory();
  options
      .add_choice("keep-graph", {"auto", "always", "never"}, keep_graph,
                  "Keep the parsed graph beside the checkpoints")
      .affects(Effect::none)
      .needs_directory();
}

}  // namespace sixhop
