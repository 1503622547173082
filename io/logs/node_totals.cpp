#include "sixhop/io/logs/node_totals.hpp"

#include <cmath>

#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/text_writer.hpp"

namespace sixhop {
namespace {

constexpr double fixed_point_one = 0x1p60;

}  // namespace

NodeTotals::Total& NodeTotals::Total::operator+=(const Total& other) {
  if (__builtin_add_overflow(sum, other.sum, &sum))
    throw bad_input("--totals: a node's total is beyond the limit of 1e20");
  values += other.values;
  return *this;
}

void NodeTotals::add(std::string_view id, std::span<const double> values) {
  Ledger& ledger = ledgers_.mine();
  const auto [entry, is_new] =
      ledger.rows.try_emplace(absl::string_view(id.data(), id.size()), ledger.totals.size());
  if (is_new) ledger.totals.resize(ledger.totals.size() + width());
  Total* total = &ledger.totals[entry->second];
  ++total->values;
  for (const double value : values) {
    ++total;
    if (std::abs(value) > 1e19) throw BadLine("a value to add up is beyond the limit of 1e19");
    if (!std::isnan(value)) *total += {static_cast<__int128_t>(value * fixed_point_one), 1};
  }
}

std::vector<NodeTotals::Total> NodeTotals::by_position(const Graph& graph) {
  const Comm& comm = graph.comm();
  const IdDirectory directory(comm, graph.ids());
  std::vector<TextList> ids(comm.size());
  std::vector<std::vector<Total>> rows(comm.size());
  for (const Ledger& ledger : ledgers_.take()) {
    for (const auto& [id, first] : ledger.rows) {
      const std::size_t owner = directory.owner(id);
      ids[owner].push_back(id);
      std::copy_n(&ledger.totals[first], width(), std::back_inserter(rows[owner]));
    }
  }
  ids = TextList::all_to_all(comm, std::move(ids));
  rows = comm.all_to_all(std::move(rows));
  std::vector<Total> totals(graph.owned() * width());
  for (std::size_t from = 0; from < comm.size(); ++from) {
    std::vector<std::optional<std::size_t>> positions(ids[from].size());
    parallel_for(positions.size(),
                 [&](std::size_t at) { positions[at] = graph.ids().find(ids[from][at]); });
    for (std::size_t at = 0; at < rows[from].size(); ++at) {
      if (const std::optional<std::size_t> position = positions[at / width()])
        totals[*position * width() + at % width()] += rows[from][at];
    }
  }
  return totals;
}

void NodeTotals::describe(Graph& graph) {
  const std::vector<Total> totals = by_position(graph);
  const auto set = [&](std::string name, std::size_t column, auto value_of) {
    Attribute attribute{std::move(name), {}};
    TextBlock text;
    for (std::size_t at = column; at < totals.size(); at += width()) {
      text.clear();
      if (const double value = value_of(totals[at]); !std::isnan(value)) text.add(value);
      attribute.cells.push_back(text.text());
    }
    graph.set_attribute(std::move(attribute));
  };
  const auto count = [](const Total& total) { return static_cast<double>(total.values); };
  const auto sum = [](const Total& total) {
    return static_cast<double>(total.sum) / fixed_point_one;
  };
  set("events", 0, count);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    set(columns_[column] + "_total", column + 1, sum);
    set(columns_[column] + "_mean", column + 1,
        [&](const Total& total) { return sum(total) / count(total); });
  }
}

}  // namespace sixhop
