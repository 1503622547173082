// Tables with an edge or an event in each row, SNAP's and KONECT's among them.
#include "sixhop/io/formats/edge_rows.hpp"

namespace sixhop {
namespace {

using Layouts = std::vector<EdgeLayout>;

Direction stated_direction(const Layouts& layouts) {
  const EdgeLayout* teller = nullptr;
  for (const EdgeLayout& layout : layouts) {
    if (layout.direction == Direction::unstated) continue;
    if (teller != nullptr && (teller->direction == Direction::undirected) !=
                                 (layout.direction == Direction::undirected)) {
      throw bad_input("{} and {} disagree on direction; give --directed or --undirected",
                      teller->file.source.name, layout.file.source.name);
    }
    if (teller == nullptr || layout.direction == Direction::directed) teller = &layout;
  }
  return teller != nullptr ? teller->direction : Direction::unstated;
}

/// Whether the rows have weights to read. They must in all files or in none.
bool agree_on_weights(const Intake& intake, const Layouts& layouts) {
  const LoadOptions& options = intake.options;
  const auto with =
      std::ranges::find_if(layouts, [](const EdgeLayout& one) { return one.weight.has_value(); });
  const auto without = std::ranges::find_if(
      layouts, [](const EdgeLayout& one) { return one.has_rows && !one.weight; });
  if (with != layouts.end() && without != layouts.end()) {
    throw bad_input("{} has weights but {} has none", with->file.source.name,
                    without->file.source.name);
  }
  if (without != layouts.end() && without->own_weight && !options.weight && !options.project &&
      options.mention_weights) {
    intake.runtime.note(
        fmt::format("column {0} of {1} seems to hold weights, which this run ignores; to use them, "
                    "give --weight {0}",
                    *without->own_weight + 1, without->file.source.name));
  }
  return with != layouts.end();
}

RowTally scan_tables(Intake& intake, const Layouts& layouts, const RowRules& rules) {
  std::vector<TextFile> files;
  files.reserve(layouts.size());
  for (const EdgeLayout& layout : layouts) files.push_back(layout.file);
  PerThread<RowTally> tallies;
  intake.scan(files, {}, [&](const LineBlock& block) {
    tallies.mine() += add_edge_rows(block, layouts[block.file], rules, intake);
  });
  RowTally tally;
  tallies.each([&](const RowTally& part) { tally += part; });
  return intake.runtime.comm.sum(tally);
}

RowRules make_rules(Intake& intake, const Layouts& layouts) {
  const LoadOptions& options = intake.options;
  RowRules rules{EventClock(options.events)};
  if (rules.clock.needs_present()) {
    rules.is_survey = true;
    rules.clock.set_present(scan_tables(intake, layouts, rules).latest);
    rules.is_survey = false;
  }
  if (std::vector<std::string> names = options.events.totals; !names.empty()) {
    std::erase(names, "events");
    rules.totals = std::make_shared<NodeTotals>(names);
    intake.describe_nodes = [totals = rules.totals](Graph& graph) { totals->describe(graph); };
  }
  if ((options.bipartite || layouts[0].declared.is_bipartite) && !options.project) {
    rules.prefixes = Intake::side_prefixes;
    intake.name_sides();
  }
  return rules;
}

/// SNAP's headings count some undirected edges once and list them twice, so more rows are no fault.
void require_declared_rows(const Intake& intake, const Layouts& layouts, Count rows) {
  const auto most = std::ranges::max_element(
      layouts, {}, [](const EdgeLayout& one) { return one.declared.rows; });
  if (most->declared.rows <= rows) return;
  throw bad_input(
      "{}: its heading declares {} edges but it has {}; it may be cut short. If it is meant as an "
      "excerpt, delete the counts",
      intake.source().name, *most->declared.rows, rows);
}

void add_konect_nodes(Intake& intake, std::array<Count, 2> counts, const RowRules& rules) {
  if (rules.prefixes[0].empty()) counts = {std::max(counts[0], counts[1]), 0};
  for (std::size_t side = 0; side < 2; ++side)
    intake.add_numbered_nodes(rules.prefixes.at(side), counts.at(side));
  if (intake.options.nodes) return;
  intake.check = [&intake, counts](const Graph& graph) {
    intake.require_count(graph.node_count(), counts[0] + counts[1], "nodes, numbered from 1,");
  };
}

}  // namespace

void read_edge_tables(Intake& intake) {
  const LoadOptions& options = intake.options;
  Layouts layouts;
  for (const Source& part : intake.inputs.parts())
    layouts.push_back(find_edge_layout(intake.runtime, part, options));
  if (options.direction == Direction::unstated) intake.direction = stated_direction(layouts);
  intake.start(agree_on_weights(intake, layouts) || options.events.half_life_s);
  intake.ids_may_have_spaces = layouts[0].delimiter != blanks;

  const RowRules rules = make_rules(intake, layouts);
  const RowTally tally = scan_tables(intake, layouts, rules);
  const Count kept = intake.runtime.comm.sum(intake.edges.size());
  require_declared_rows(intake, layouts, kept + tally.left_out);
  if (tally.left_out > 0 && kept == 0) {
    throw bad_input("{}: no event is within the times given; they run from {} to {}",
                    intake.source().name, rules.clock.show(tally.earliest),
                    rules.clock.show(tally.latest));
  }
  if (options.events.since || options.events.until) {
    intake.runtime.note(
        fmt::format("{} of {} events are within the times given", kept, kept + tally.left_out));
  }
  const Declarations& declared = layouts[0].declared;
  if (declared.nodes && layouts.size() == 1 && options.columns.empty() && !options.project &&
      (declared.is_bipartite || !options.bipartite) && tally.left_out == 0) {
    add_konect_nodes(intake, *declared.nodes, rules);
  }
}

}  // namespace sixhop
