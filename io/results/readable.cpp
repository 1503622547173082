#include "sixhop/io/results/readable.hpp"

#include <algorithm>
#include <vector>

#include "sixhop/engine/memory.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

std::string show(const Json& value) {
  if (value.is_null()) return "undefined";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  if (value.is_number_unsigned()) return with_commas(value.get<Count>());
  return printable(value.is_string() ? value.get<std::string>() : to_text(value));
}

std::string show_interval(const Json& ends) {
  return ends.is_array() ? show(ends[0]) + " to " + show(ends[1]) : show(ends);
}

std::string spaced(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

void add_rows(std::string& text, const Json& rows, const std::string& indent) {
  std::vector<std::string> lines(rows.size() + 1, indent);
  for (const auto& column : rows[0].items()) {
    const bool is_interval = column.key().ends_with("_ci95");
    std::vector<std::string> cells{is_interval ? "95% interval" : spaced(column.key())};
    for (const Json& row : rows)
      cells.push_back((is_interval ? show_interval : show)(row[column.key()]));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t at = 0; at < lines.size(); ++at) {
      lines[at] += fmt::format("{:<{}}  ", cells[at], width);
    }
  }
  for (const std::string& line : lines) {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
}

void add_values(std::string& text, const Json& values, const std::string& indent) {
  const auto is_remark = [](const std::string& key) {
    return key.ends_with("_ci95") || key.ends_with("_sd") || key.ends_with("_reason");
  };
  std::size_t width = 0;
  for (const auto& item : values.items()) {
    if (!is_remark(item.key())) width = std::max(width, item.key().size());
  }
  for (const auto& item : values.items()) {
    const std::string& key = item.key();
    const Json& value = item.value();
    if (is_remark(key) || (value.is_structured() && value.empty())) continue;
    if (value.is_object() || (value.is_array() && value[0].is_object())) {
      text += indent + printable(spaced(key)) + '\n';
      (value.is_object() ? add_values : add_rows)(text, value, indent + "  ");
      continue;
    }
    text += fmt::format("{}{:<{}}  {}", indent, printable(spaced(key)), width, show(value));
    if (const Json interval = values.value(key + "_ci95", Json()); interval.is_array()) {
      text += fmt::format("  (95% interval {})", show_interval(interval));
    }
    if (values.contains(key + "_sd")) text += fmt::format("  (sd {})", show(values[key + "_sd"]));
    if (const Json reason = values.value(key + "_reason", Json()); reason.is_string()) {
      text += fmt::format("  ({})", show(reason));
    }
    text += '\n';
  }
}

std::string describe_graph(const Json& graph) {
  std::string text = counted(graph["nodes"], "node") + ", " + counted(graph["edges"], "edge");
  if (graph["self_loops"] != 0) text += ", of them " + counted(graph["self_loops"], "loop");
  if (graph["repeats_merged"] != 0) {
    text += "; " + counted(graph["repeats_merged"], "repeat") + " merged";
  }
  if (const Json left_out = graph.value("left_out", Json()); left_out.is_object()) {
    text += fmt::format("; {} and {} left out", counted(left_out["nodes"], "node"),
                        counted(left_out["edges"], "edge"));
  }
  const Json& directed = graph["directed"];
  const char* const direction = directed == true ? "directed" : "undirected";
  return fmt::format("{}\n{}{}: {}\n", text, graph["weighted"] == true ? "weighted, " : "",
                     directed.is_null() ? "direction unknown" : direction,
                     show(graph["directed_reason"]));
}

}  // namespace

std::string with_commas(Count number) {
  std::string text = std::to_string(number);
  for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, ",");
  return text;
}

std::string counted(Count number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string format_seconds(double seconds) {
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 120) return fmt::format("{:.3g} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

std::string readable_summary(const Json& summary) {
  std::string text = summary["graph"].is_null() ? "" : describe_graph(summary["graph"]) + '\n';
  add_values(text, summary["result"], "");
  const Json& run = summary["run"];
  return text + fmt::format("\nload {}, compute {}, write {}; {} x {}, {}, peak memory {}\n",
                            format_seconds(run["load_s"]), format_seconds(run["compute_s"]),
                            format_seconds(run["write_s"]), counted(run["ranks"], "rank"),
                            counted(run["threads"], "thread"),
                            counted(run["supersteps"], "superstep"),
                            format_bytes(run["peak_memory_bytes"]));
}

}  // namespace sixhop
