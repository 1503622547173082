#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/cli/options.hpp"
#include "sixhop/cli/restriction.hpp"
#include "sixhop/engine/schedule.hpp"
#include "sixhop/io/load_options.hpp"

namespace sixhop {

/// The options of every job.
struct Settings {
  void declare(Options& options, bool takes_graph = true);

  std::vector<std::string> graphs;
  LoadOptions load;
  Restriction restriction;
  bool rewire = false;
  /// The options that shape the graph, as they were given.
  std::vector<std::string> graph_options;
  Count seed = 1;
  std::optional<Count> threads;
  std::optional<Count> memory_bytes;
  std::optional<std::string> directory;
  std::string tables = "tsv";
  std::string keep_graph = "auto";
  Schedule::Settings schedule;
  bool has_time_limit = false;  ///< if not, the scheduler's holds
  bool overwrite = false;
  bool json = false;
  bool quiet = false;
  bool trace = false;

 private:
  void declare_graph(Options& options);
  void declare_run(Options& options);
};

}  // namespace sixhop
