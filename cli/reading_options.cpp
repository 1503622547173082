#include "sixhop/cli/reading_options.hpp"

#include <absl/strings/str_split.h>

#include "sixhop/io/formats/format.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

char parse_delimiter(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return blanks;
  if (text.size() == 1 && text != "\"" && std::isalnum(static_cast<unsigned char>(text[0])) == 0) {
    return text[0];
  }
  throw bad_input("expected tab, space or one punctuation mark, not {}", in_quotes(text));
}

}  // namespace

void declare_reading(Options& options, LoadOptions& load) {
  options.add_switch("directed", load.direction, Direction::directed, "Read each line as an arc");
  options
      .add_switch("undirected", load.direction, Direction::undirected, "Read each line as an edge")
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
  std::string names;
  for (const GraphFormat& format : formats()) names += fmt::format(" {}", format.name);
  options.add_custom("format", "NAME", "If the file does not show it:" + names,
                     [&load, names](const std::string& text) {
                       if (std::ranges::count(formats(), text, &GraphFormat::name) == 0)
                         throw bad_input("there is no format {}; there are{}", in_quotes(text),
                                         names);
                       load.format = text;
                     });
  options.add("member", "NAME", load.member, "The graph in a zip or tar file that has several");
  options.add_custom("delimiter", "MARK", "What parts the columns, if the file does not show it",
                     [&load](const std::string& text) { load.delimiter = parse_delimiter(text); });
  options.add_switch("header", load.header, true, "The first row names the columns");
  options.add_switch("no-header", load.header, false, "The first row is an edge")
      .excludes("header");
  options.add_switch("nodes-header", load.nodes_header, true,
                     "The first row of --nodes names the columns");
  options
      .add_switch("nodes-no-header", load.nodes_header, false, "The first row of --nodes is a node")
      .excludes("nodes-header");
}

void declare_events(Options& options, LoadOptions& load) {
  EventOptions& events = load.events;
  options.add("since", "TIME", events.since, "Use the events from this time on");
  options.add("until", "TIME", events.until, "Use the events before this time");
  options.add_custom("half-life", "D", "Halve an event's weight for each such span of its age",
                     [&events](const std::string& text) {
                       events.half_life_s = parse_seconds(text);
                       if (events.half_life_s == 0) throw bad_input("it must be more than 0");
                     });
  options.add("time", "COL", events.time, "The column of times, if its name does not tell");
  options.add("time-format", "FORM", events.time_format,
              "s, ms, or a pattern such as '%d/%m/%Y %H:%M'");
  options.add_custom(
      "totals", "COL,...", "Give each node its events, COL_total and COL_mean",
      [&events](const std::string& text) { events.totals = absl::StrSplit(text, ','); });
  options.add_flag("bipartite", load.bipartite, "The two columns name different kinds of node");
  options.add_flag("project", load.project,
                   "Join the ids of the first column that share one of the second");
}

}  // namespace sixhop
