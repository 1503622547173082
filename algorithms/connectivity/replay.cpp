#include "sixhop/algorithms/connectivity/replay.hpp"

#include "sixhop/engine/sort.hpp"

namespace sixhop {
namespace {

using Points = std::vector<SpreadList<RemovalPoint>::Row>;

std::uint32_t find(TreeCell* cells, std::uint32_t cell) {
  while (cells[cell][0] != cell) cell = cells[cell][0] = cells[cells[cell][0]][0];
  return cell;
}

/// The node of time t is cell t - `shift`. Links, and `totals.largest_root`, name cells.
Points join_in_order(const Graph& graph, const Returns& returns, TreeCell* cells, Count shift,
                     ReplayTotals& totals, const RemovalRows& rows) {
  const std::vector<std::uint64_t>& links = returns.links;
  Points points;
  // The last point with fewer nodes gone than now.
  Count point = divide_up((rows.nodes - totals.time) * rows.steps, rows.nodes) - 1;
  Count due = rows.nodes - rows.removed(point);
  ReplayTotals now = totals;
  std::size_t next = 0;
  for (const std::uint64_t edges : returns.edges) {
    auto root = static_cast<std::uint32_t>(now.time - shift);
    cells[root] = {root, 1};
    for (++now.components; next < links.size() && high_half(links[next]) == now.time; ++next) {
      __builtin_prefetch(cells + low_half(links[std::min(next + 24, links.size() - 1)]));
      std::uint32_t other = find(cells, low_half(links[next]));
      if (other == root) continue;
      if (cells[other][1] >= cells[root][1]) std::swap(root, other);
      cells[other][0] = root;
      cells[root][1] += cells[other][1];
      --now.components;
    }
    // This also follows the largest component to a new root.
    if (cells[root][1] > now.largest) {
      now.largest = cells[root][1];
      now.largest_root = root;
    }
    now.edges += low_half(edges);
    if (++now.time < rows.nodes) now.sum_of_largest += now.largest;
    if (now.time != due) continue;
    points.push_back(
        {rows.row(point), {graph.facts().edges - now.edges, now.largest, now.components}});
    if (point > 0) due = rows.nodes - rows.removed(--point);
  }
  totals = now;
  return points;
}

std::vector<std::uint64_t> gather_in_order(const Comm& comm, std::vector<std::uint64_t> pairs) {
  std::vector<std::vector<std::uint64_t>> parts(comm.size());
  parts[0] = std::exchange(pairs, {});
  pairs = comm.exchange_joined(std::move(parts));
  sort_numbers(pairs);
  return pairs;
}

/// The first rank works on a copy of the cells that the window touches, and sends them back.
Points join_on_root(const Graph& graph, Returns returns, Count end, SpreadList<TreeCell>& trees,
                    ReplayTotals& totals, const RemovalRows& rows) {
  const Comm& comm = graph.comm();
  const Count begin = totals.time;
  sort_unique(returns.links);
  returns = {gather_in_order(comm, std::move(returns.edges)),
             gather_in_order(comm, std::move(returns.links))};

  // Cells for the earlier roots follow those for the window.
  const Count window = end - begin;
  std::vector<std::uint64_t> uses;
  for (std::size_t at = 0; at < returns.links.size(); ++at) {
    std::uint64_t& link = returns.links[at];
    if (low_half(link) < begin) {
      uses.push_back(pack(low_half(link), static_cast<std::uint32_t>(at)));
    } else {
      link -= begin;
    }
  }
  sort_numbers(uses);
  std::vector<std::uint32_t> roots;
  for (const std::uint64_t use : uses) {
    if (roots.empty() || roots.back() != high_half(use)) roots.push_back(high_half(use));
    std::uint64_t& link = returns.links[low_half(use)];
    link = pack(high_half(link), static_cast<std::uint32_t>(window + roots.size() - 1));
  }
  const std::vector<TreeCell> earlier = trees.fetch(roots);

  Points points;
  std::vector<SpreadList<TreeCell>::Row> changes;
  if (comm.is_root()) {
    std::vector<TreeCell> cells(window);
    for (const TreeCell& cell : earlier)
      cells.push_back({static_cast<std::uint32_t>(cells.size()), cell[1]});
    const auto time_of = [&](Count cell) {
      return cell < window ? static_cast<std::uint32_t>(begin + cell) : roots[cell - window];
    };
    const Count largest = totals.largest;
    points = join_in_order(graph, returns, cells.data(), begin, totals, rows);
    if (totals.largest > largest) totals.largest_root = time_of(totals.largest_root);
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
      changes.push_back({time_of(cell), {time_of(find(cells.data(), cell)), cells[cell][1]}});
    }
  }
  trees.store(changes);
  totals = comm.broadcast(std::vector{totals})[0];
  return points;
}

}  // namespace

void replay(const Graph& graph, Returns returns, Count end, SpreadList<TreeCell>& trees,
            ReplayTotals& totals, const RemovalRows& rows) {
  const Points points = graph.comm().size() == 1
                            ? join_in_order(graph, returns, trees.data(), 0, totals, rows)
                            : join_on_root(graph, std::move(returns), end, trees, totals, rows);
  rows.list->store(points);
}

}  // namespace sixhop
