#include <absl/strings/str_split.h>

#include "sixhop/algorithms/search/chains.hpp"
#include "sixhop/cli/jobs/chain_lengths.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/node_subset.hpp"
#include "sixhop/io/text/numeric_attribute.hpp"

namespace sixhop {
namespace {

using Records = SpreadList<ChainRecord>;

constexpr std::array<std::string_view, 4> outcome_names{"completed", "dropped", "stuck",
                                                        "too_long"};

/// Counts the completed chains by `key(chain, record)`.
template <class Key>
Histogram count_completed(const Comm& comm, const Records& records, Key key) {
  constexpr Count other = ~Count{0};
  Histogram counts = histogram(comm, static_cast<Node>(records.size()), [&](Node row) -> Count {
    return records[row][chain::outcome] == chain::completed
               ? key(records.mine().begin + row, records[row])
               : other;
  });
  counts.erase(other);
  return counts;
}

void add_stretch(Json& result, const Comm& comm, const Records& records) {
  Moments stretches;
  Moments ones;
  for (const auto& [pair, chains] :
       count_completed(comm, records, [](Count, const ChainRecord& one) {
         return pack(one[chain::length], one[chain::shortest]);
       })) {
    stretches.add(static_cast<double>(high_half(pair)) / low_half(pair), 1,
                  static_cast<double>(chains));
    ones.add(1, 1, static_cast<double>(chains));
  }
  if (ones.sum == 0) return add_undefined(result, "mean_stretch", "no chain arrived");
  const Intervals intervals(static_cast<Count>(ones.sum));
  add_estimate(result, "mean_stretch", intervals.ratio(stretches, ones, 1), intervals.exist());
}

void add_funnels(Report& report, const Graph& graph, const Records& records,
                 const std::vector<Index>& targets) {
  std::vector<std::uint32_t> ends;
  std::vector<std::uint32_t> holders;
  std::vector<Count> counts;
  Histogram busiest;
  for (const auto& [pair, chains] :
       count_completed(graph.comm(), records, [&](Count number, const ChainRecord& one) {
         return pack(static_cast<std::uint32_t>(targets[number % targets.size()]),
                     one[chain::last_holder]);
       })) {
    busiest[high_half(pair)] = std::max(busiest[high_half(pair)], chains);
    ends.push_back(high_half(pair));
    holders.push_back(low_half(pair));
    counts.push_back(chains);
  }
  report.tables.push_back(
      small_table(graph.comm(), "funnels", counts.size(),
                  {id_list_column(graph, "target", ends),
                   id_list_column(graph, "neighbour", holders), list_column("chains", counts)}));
  if (counts.empty()) return add_undefined(report.result, "funnelling", "no chain arrived");
  double through = 0;
  for (const auto& entry : busiest) through += static_cast<double>(entry.second);
  report.result["funnelling"] = through / std::accumulate(counts.begin(), counts.end(), 0.0);
}

Table tabulate_chains(const Graph& graph, const Records& records,
                      const std::vector<Index>& targets) {
  const auto field = [&](chain::Field at) {
    return map_list(records, [&](const ChainRecord& one) { return one[at]; });
  };
  std::vector<std::uint32_t> ends(records.size());
  for (std::size_t row = 0; row < ends.size(); ++row)
    ends[row] = static_cast<std::uint32_t>(targets[(records.mine().begin + row) % targets.size()]);
  return {"chains",
          records.size(),
          {id_list_column(graph, "starter", field(chain::starter)),
           id_list_column(graph, "target", ends),
           list_column("outcome",
                       map_list(field(chain::outcome),
                                [](std::uint32_t outcome) { return outcome_names.at(outcome); })),
           list_column("length", field(chain::length)),
           list_column("shortest", map_list(field(chain::shortest),
                                            [](std::uint32_t hops) {
                                              return hops == no_node ? infinity : hops;
                                            })),
           id_list_column(graph, "last_holder", field(chain::last_holder))}};
}

class SearchJob : public Job {
  void declare(Options& options) override {
    options.add_choice("routing", {"greedy", "degree", "random"}, routing_,
                       "Which neighbour gets the letter");
    options.add("coordinates", "COL,...", coordinates_, "For greedy: the node table's columns");
    options.add_choice("metric", {"euclidean", "manhattan", "geographic"}, metric_,
                       "For greedy; geographic takes latitude,longitude");
    options.add("chains", "N", chains_, "How many letters to send").between(1, 1e9);
    options.add("targets", "K", target_count_, "How many random targets share them")
        .between(1, 1e6);
    options.add("target", "ID", target_, "Send all to this node").excludes("targets");
    options.add("dropout", "P", dropout_, "The chance that a holder drops a letter")
        .between(0, 0.99);
    options.add("max-steps", "L", most_steps_, "Give up on a chain after so many steps")
        .between(1, 1e7);
  }

  void plan(const JobContext& /*context*/, JobPlan& plan) override {
    if (metric_ == "geographic" && std::ranges::count(coordinates_, ',') != 1)
      throw bad_input("--metric geographic needs two --coordinates: latitude and longitude");
    plan.takes_weights = false;
    plan.is_random = true;
    plan.tables = {"chains", "lengths", "funnels"};
    plan.plots = {"lengths"};
  }

  Report run(const Graph& graph, const JobContext& context) override {
    ChainOptions how{
        .chains = chains_, .dropout = dropout_, .most_steps = most_steps_, .seed = context.seed};
    how.routing = routing_ == "greedy"   ? Routing::greedy
                  : routing_ == "degree" ? Routing::degree
                                         : Routing::random;
    how.metric = metric_ == "euclidean"   ? Metric::euclidean
                 : metric_ == "manhattan" ? Metric::manhattan
                                          : Metric::geographic;
    if (how.routing == Routing::greedy) how.coordinates = read_coordinates(graph);
    how.targets = choose_targets(graph, how);
    const Records records = send_chains(graph, how);

    Report report{{{"routing", routing_}, {"chains", chains_}, {"targets", how.targets.size()}}};
    Histogram outcomes = histogram(graph.comm(), static_cast<Node>(records.size()),
                                   [&](Node row) { return records[row][chain::outcome]; });
    for (std::size_t at = 0; at < outcome_names.size(); ++at)
      report.result[std::string(outcome_names[at])] = outcomes[at];
    const Histogram arrivals = count_completed(
        graph.comm(), records, [](Count, const ChainRecord& one) { return one[chain::length]; });
    add_chain_lengths(
        report, graph.comm(), arrivals,
        arrivals.empty() ? Attrition{} : correct_for_attrition(arrivals, 1 - dropout_));
    add_stretch(report.result, graph.comm(), records);
    add_funnels(report, graph, records, how.targets);
    report.tables.push_back(tabulate_chains(graph, records, how.targets));
    return report;
  }

  [[nodiscard]] std::vector<NodeArray<double>> read_coordinates(const Graph& graph) const {
    if (graph.attributes().empty())
      throw bad_input(
          "greedy routing needs coordinates: give --nodes, or --routing degree or random");
    std::vector<NodeArray<double>> axes;
    for (const std::string& name : std::vector<std::string>(absl::StrSplit(coordinates_, ','))) {
      std::ranges::copy(numeric_attribute(graph, name, std::nan("")),
                        axes.emplace_back(NodeArray<double>::with_ghosts(graph)).begin());
    }
    return axes;
  }

  /// Among the nodes that a letter could reach, and be steered to.
  [[nodiscard]] std::vector<Index> choose_targets(const Graph& graph,
                                                  const ChainOptions& how) const {
    if (target_) return {require_node(graph, "--target", *target_)};
    const NodeSubset eligible(graph, [&](Node node) {
      return graph.adjacency(Side::in).degree(node) > 0 &&
             std::ranges::none_of(how.coordinates, [&](const NodeArray<double>& axis) {
               return std::isnan(axis[node]);
             });
    });
    if (eligible.size() == 0) throw bad_input("no node can be a target");
    return eligible.draw(std::min(target_count_, chains_), how.seed);
  }

  std::string routing_ = "greedy";
  std::string coordinates_ = "x,y";
  std::string metric_ = "euclidean";
  Count chains_ = 1000;
  Count target_count_ = 20;
  std::optional<std::string> target_;
  double dropout_ = 0;
  Count most_steps_ = 1000;
};

}  // namespace

JobKind search_job() {
  return {"search", "Milgram's experiment: pass letters towards targets by local knowledge",
          std::make_shared<SearchJob>()};
}

}  // namespace sixhop
