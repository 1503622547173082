#include "sixhop/io/text/rating_table.hpp"

#include <absl/strings/ascii.h>

#include <cmath>

#include "sixhop/engine/build_graph.hpp"
#include "sixhop/engine/id_list.hpp"
#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/sort_by_first.hpp"
#include "sixhop/io/logs/event_clock.hpp"
#include "sixhop/io/source/archive.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {
namespace {

struct RatingRows {
  std::array<TextList, 2> ids;
  std::vector<Ratings::Event> events;
};

/// Of the lines above the first rating, such as a title and units, the one with most names is the
/// header.
void take_rating_header(TableHead& head) {
  const auto data = std::ranges::find_if(head.lines, [](const TableHead::Line& line) {
    return line.filled() >= 3 && std::ranges::any_of(line.cells, looks_numeric);
  });
  if (data == head.lines.end()) {
    throw bad_input("{}: expected rows of a user, an item and a rating", head.file.source.name);
  }
  const std::span above(head.lines.begin(), data);
  if (above.empty()) return;
  const auto header = std::ranges::max_element(above, {}, [&](const TableHead::Line& line) {
    const auto has_letter = [](const std::string& cell) {
      return std::ranges::any_of(cell, absl::ascii_isalpha);
    };
    return std::pair(std::ranges::count_if(line.cells, has_letter), line.offset);
  });
  const auto row = static_cast<std::size_t>(header - above.begin());
  head.take_header(row);
  head.drop_lines(above.size() - row - 1);
}

/// Of user, item, rating and, if it is needed, time.
std::vector<std::size_t> find_rating_columns(TableHead& head, const RatingColumns& columns) {
  take_rating_header(head);
  std::vector<std::size_t> found(columns.names.size());
  std::ranges::transform(columns.names, found.begin(), [&](const std::string& name) {
    return head.require_column(name, "--columns");
  });
  // Tools that number the rows leave that column without a name.
  const std::size_t first = !head.names.empty() && head.names[0].empty() ? 1 : 0;
  const auto add_by_start = [&](std::initializer_list<std::string_view> starts) {
    const auto named = std::ranges::find_if(head.names, [&](const std::string& name) {
      return std::ranges::any_of(starts,
                                 [&](auto start) { return lower_case(name).starts_with(start); });
    });
    found.push_back(named != head.names.end() ? static_cast<std::size_t>(named - head.names.begin())
                                              : first + found.size());
  };
  if (found.empty()) {
    add_by_start({"user"});
    add_by_start({"item"});
    add_by_start({"rating"});
  }
  if (columns.events.time) {
    found.push_back(head.require_column(*columns.events.time, "--time"));
  } else if (columns.needs_times) {
    add_by_start({"time", "date"});
  }
  std::vector<std::size_t> distinct = found;
  std::ranges::sort(distinct);
  if (std::ranges::adjacent_find(distinct) != distinct.end())
    throw bad_input("{}: name the columns of users, items and ratings with --columns",
                    head.file.source.name);
  if (found.size() > 3 && found[3] >= head.width())
    throw bad_input("{}: influence needs a column of times; name it with --time",
                    head.file.source.name);
  return found;
}

std::vector<RatingRows> read_rating_rows(const Runtime& runtime, const Path& path,
                                         const RatingColumns& columns) {
  TableHead head(runtime.comm, look_inside(Source(path))[0], std::nullopt);
  const std::vector<std::size_t> at = find_rating_columns(head, columns);
  const bool decimal_comma = head.uses_decimal_comma(at[2]);
  const std::size_t width = head.width();
  const EventClock clock(columns.events);
  PerThread<RatingRows> parts;
  scan_rows(runtime, head, [&](Fields& cells, Count /*offset*/) {
    if (cells.size() > width)
      throw BadLine(
          fmt::format("the line has {} fields but the table has {} columns", cells.size(), width));
    cells.resize(std::max(cells.size(), std::ranges::max(at) + 1));
    if (cells[at[0]].empty() || cells[at[1]].empty()) throw BadLine("expected a user and an item");
    if (is_missing(cells[at[2]])) throw BadLine("the rating is missing");
    const double value = parse_real(cells[at[2]], decimal_comma);
    if (!(std::abs(value) < 1e100)) throw BadLine("expected a rating of a moderate size");
    RatingRows& rows = parts.mine();
    rows.events.push_back({0, 0, value, at.size() > 3 ? clock.read(cells[at[3]]) : 0});
    for (std::size_t end = 0; end < 2; ++end) rows.ids[end].push_back(cells[at[end]]);
  });
  return parts.take();
}

void add_friendships(const Graph& friends, EdgeList& edges) {
  const IdList ids = fetch_ids(friends, friends.visible_indices());
  const auto add_all = [&](const auto& list) {
    for_each_node(friends, [&](Node node) {
      EdgeList::Writer& writer = edges.writer();
      for (const Node other : friends.adjacency(Side::out).neighbours(node)) {
        if (other != node) writer.add(list[node], list[other]);
      }
    });
  };
  ids.kind == IdKind::numbers ? add_all(ids.numbers) : add_all(ids.texts);
}

/// Makes a graph of one column's ids and `edges`, and gives the events their indices in it.
Graph index_ids(Runtime& runtime, EdgeList edges, std::vector<RatingRows>& parts, std::size_t end) {
  parallel_tasks(parts.size(), [&](std::size_t part) {
    EdgeList::Writer& writer = edges.writer();
    for (std::size_t at = 0; at < parts[part].events.size(); ++at)
      writer.add_node(parts[part].ids[end][at]);
  });
  Graph graph = build_graph(runtime, std::move(edges), {Direction::directed, {}});
  std::vector<TextList> ids(parts.size());
  std::ranges::transform(parts, ids.begin(),
                         [&](RatingRows& part) { return std::exchange(part.ids[end], {}); });
  const std::vector<std::uint32_t> indices = find_indices(graph, ids);
  auto next = indices.begin();
  for (RatingRows& part : parts) {
    for (Ratings::Event& event : part.events) (end == 0 ? event.user : event.item) = *next++;
  }
  return graph;
}

}  // namespace

Ratings read_ratings(Runtime& runtime, const Path& path, const RatingColumns& columns,
                     const Graph* friends) {
  std::vector<RatingRows> parts = read_rating_rows(runtime, path, columns);
  EdgeList friendships;
  if (friends != nullptr) add_friendships(*friends, friendships);
  Ratings ratings{index_ids(runtime, std::move(friendships), parts, 0),
                  index_ids(runtime, EdgeList(), parts, 1)};
  std::vector<std::vector<Ratings::Event>> outgoing(runtime.comm.size());
  for (const RatingRows& part : std::exchange(parts, {})) {
    for (const Ratings::Event& event : part.events)
      outgoing[ratings.users.partition().owner(event.user)].push_back(event);
  }
  ratings.events = runtime.comm.exchange_joined(std::move(outgoing));
  ratings.starts =
      sort_by_first(ratings.events, ratings.users.indices(), [](const Ratings::Event& event) {
        return std::tuple(event.user, event.item, event.time, event.value);
      });
  return ratings;
}

}  // namespace sixhop
