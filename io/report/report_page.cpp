#include "sixhop/io/report/report_page.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>

#include "sixhop/io/file.hpp"
#include "sixhop/io/report/findings.hpp"
#include "sixhop/io/report/html.hpp"
#include "sixhop/io/report/page_style.hpp"
#include "sixhop/io/results/readable.hpp"

namespace sixhop {
namespace {

class ReportPage {
 public:
  ReportPage(const Json& summary, Json values, const Json& plots)
      : summary_(&summary), plots_(&plots), figures_(std::move(values)) {}

  std::string html() {
    add_section("findings", "Findings", describe_findings());
    add_section("input", "The input", describe_input());
    add_job("degrees", "Degrees", describe_degrees());
    add_job("components", "Components",
            table("/components", {"count", "largest", "largest_share", "second_largest"},
                  bow_tie("/components")));
    add_job("strong-components", "Strong components",
            table("/strong-components", {"count", "largest", "largest_share", "second_largest"},
                  bow_tie("/strong-components")));
    add_job("clustering", "Clustering",
            table("/clustering", {"triangles", "average_clustering", "transitivity"}));
    add_job("cores", "Cores", table("/cores", {"max_core", "max_core_nodes"}));
    add_job("communities", "Communities",
            table("/communities", {"modularity"},
                  figures_.row("/communities/count", "Communities", "communities") +
                      figures_.row("/communities/largest", "Nodes in the largest", "communities")));
    add_job("distances", "Distances",
            table("/distances", {"mean_distance", "effective_diameter", "diameter",
                                 "reachable_fraction", "sources"}));
    add_job("removal", "Removing nodes", describe_removal());
    add_job("pagerank", "Top nodes", describe_top());
    add_job("mixing", "Random walks",
            table("/mixing",
                  {"component_share", "period", "lambda_star", "mixing_time_estimate",
                   "steps_from_start"},
                  figures_.row("/mixing/lazy/lambda_star", "λ* of the lazy walk")));
    add_job("models", "Models", "", describe_models());
    add_section("repeat", "How to repeat this", describe_run());
    add_section("definitions", "Definitions", figures_.glossary());
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><title>{0}: network study</title><style>{1}</style></head>
<body><header><h1><bdi>{0}</bdi></h1><p>A network study by sixhop</p><nav>{2}</nav></header>
{3}<script>{4}</script></body></html>
)",
                       title(), page_style, navigation_, sections_, page_script);
  }

 private:
  [[nodiscard]] std::string title() const {
    return absl::StrJoin(
        figures_.at("/graph/inputs"), ", ", [](std::string* text, const Json& input) {
          const Path path = input.get<std::string>();
          *text += escaped((path.has_filename() ? path : path.parent_path()).filename().string());
        });
  }

  void add_section(std::string_view id, std::string_view heading, const std::string& content) {
    navigation_ += fmt::format("<a href=\"#{}\">{}</a> ", id, heading);
    sections_ +=
        fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, heading, content);
  }

  void add_job(const std::string& job, std::string_view heading, std::string panels,
               const std::string& above = "") {
    if (!(*summary_)["result"].contains(job)) return;
    if (!figures_.has("/" + job)) return add_section(job, heading, failure_of(job));
    const Json plots = plots_->value(job, Json::object());
    for (const auto& plot : plots.items()) {
      panels += fmt::format(
          "<figure><img alt=\"Plot: {0}\" src=\"data:image/svg+xml;base64,{1}\"><figcaption><a "
          "download=\"{0}.svg\">Save as SVG</a></figcaption></figure>\n",
          escaped(plot.key()), absl::Base64Escape(plot.value().get<std::string>()));
    }
    add_section(job, heading, above + "<div class=\"panels\">" + panels + "</div>");
  }

  [[nodiscard]] std::string failure_of(const std::string& job) const {
    return fmt::format("<p class=\"failed\">There are no results of <code>{}</code>, since {}</p>",
                       job, escaped_text(figures_.at("/" + job + "_reason")));
  }

  std::string table(const std::string& parent, std::initializer_list<const char*> keys,
                    const std::string& more_rows = "") {
    std::string rows;
    for (const char* const key : keys) rows += figures_.row(Figures::join(parent, key));
    return "<table class=\"figures\">" + rows + more_rows + "</table>\n";
  }

  std::string describe_findings() {
    std::string html = "<ul><li>" + absl::StrJoin(findings(figures_), "</li>\n<li>") + "</li></ul>";
    for (const auto& job : (*summary_)["result"].items()) {
      if (job.value().is_null()) html += failure_of(job.key());
    }
    return html + R"(<p><small>Numbers are <span class="exact">exact</span> to the digits shown, an
<span class="estimate">≈ estimate</span> with its 95% interval, or a <span class="bound">≥ bound</span>.
Each links to its definition.</small></p>)";
  }

  std::string describe_input() {
    const Json& graph = figures_.at("/graph");
    const char* const direction = graph["directed"] == true ? "directed" : "undirected";
    std::string text = fmt::format(
        "<p>{}: {}. {}</p>",
        graph["directed"].is_null() ? "Its direction is unknown"
                                    : fmt::format("It was read as <b>{}</b>", direction),
        escaped_text(graph["directed_reason"]),
        graph["weighted"] == true ? "Strengths, communities, PageRank and random walks use its "
                                    "weights; the other figures do not."
                                  : "No weights were used.");
    for (const Json& note : (*summary_)["notes"])
      text += "<p><small>Note: " + escaped_text(note) + ".</small></p>";
    return "<div class=\"panels\">" +
           table("/graph",
                 {"nodes", "edges", "records", "repeats_merged", "reverse_listings", "self_loops",
                  "isolated"},
                 figures_.row("/graph/left_out/nodes", "Nodes left out", "left_out") +
                     figures_.row("/graph/left_out/edges", "Edges left out", "left_out")) +
           "<div>" + text + "</div></div>";
  }

  std::string describe_degrees() {
    std::string html =
        table("/degrees", {"mean_degree", "max_degree", "max_in_degree", "max_out_degree",
                           "mean_strength", "assortativity", "s_metric", "s_metric_normalised"});
    std::string fits;
    for (const auto& [key, name] : {std::pair("", "Degrees"), std::pair("in_", "In-degrees"),
                                    std::pair("out_", "Out-degrees")}) {
      const std::string path = fmt::format("/degrees/{}power_law", key);
      if (!figures_.has(path)) continue;
      fits += fmt::format("<div><h3>{}: {}</h3>{}</div>", name,
                          escaped_text(figures_.at(path + "/verdict")),
                          table(path, {"alpha", "xmin", "tail_size", "p_value"}));
    }
    return html + fits;
  }

  std::string bow_tie(const std::string& job) {
    return figures_.row(job + "/bow_tie/in", "Nodes that reach the largest", "bow_tie") +
           figures_.row(job + "/bow_tie/out", "Nodes that it reaches", "bow_tie") +
           figures_.row(job + "/bow_tie/rest", "Nodes that do neither", "bow_tie");
  }

  std::string describe_removal() {
    std::string rows;
    for (const auto& order : figures_.at("/removal/robustness").items())
      rows += figures_.row(Figures::join("/removal/robustness", order.key()),
                           "Robustness, by " + order.key(), "robustness");
    return table("", {}, rows);
  }

  std::string describe_top() {
    const Json& top = figures_.at("/pagerank/top");
    const bool has_labels = !top.empty() && top[0].contains("label");
    std::string html =
        fmt::format("<table class=\"top\"><thead><tr><th>Node</th>{}<th>{}</th></tr></thead>",
                    has_labels ? "<th>Label</th>" : "", figures_.link("pagerank"));
    const auto name = [](const Json& text) {
      return "<td><bdi class=\"name\">" + escaped_text(text) + "</bdi></td>";
    };
    for (std::size_t at = 0; at < top.size(); ++at) {
      html += fmt::format("<tr>{}{}<td>{}</td></tr>\n", name(top[at]["node"]),
                          has_labels ? name(top[at]["label"]) : "",
                          figures_.inline_figure(fmt::format("/pagerank/top/{}/pagerank", at)));
    }
    return html + "</table>";
  }

  std::string describe_models() {
    if (!figures_.has("/models")) return "";
    if (!figures_.has("/models/observed"))
      return "<p>Here " + escaped_text(figures_.at("/models/observed_reason")) + ".</p>";
    static constexpr std::array keys{"edges", "max_degree", "average_clustering", "transitivity",
                                     "mean_distance"};
    const auto row = [&](const std::string& heading, const std::string& path,
                         const std::string& verdicts) {
      std::string cells;
      for (const char* const key : keys) cells += figures_.cell(Figures::join(path, key));
      for (const TraitName& trait : trait_words) {
        const Json& verdict = figures_.at(Figures::join(path + verdicts, trait.key));
        cells += verdict.is_null() ? "<td>–</td>"
                 : verdict == true ? "<td class=\"yes\">yes</td>"
                                   : "<td>no</td>";
      }
      return fmt::format("<tr><th>{}</th>{}</tr>\n", heading, cells);
    };
    std::string html = "<thead><tr><th></th>";
    for (const char* const key : keys) html += "<th>" + figures_.link(key) + "</th>";
    for (const TraitName& trait : trait_words)
      html += "<th>" + figures_.link("models", trait.words) + "</th>";
    html += "</tr></thead>" + row("<b>The graph</b>", "/models/observed", "/has");
    for (const std::string& model : models_tried(figures_)) {
      const std::string path = "/models/" + model;
      html += figures_.has(path)
                  ? row(fmt::format("<b>{}</b><br><small>{}</small>", model,
                                    escaped_text(figures_.at(path + "/recipe"))),
                        path, "/reproduces")
                  : fmt::format("<tr><th><b>{}</b></th><td colspan=\"8\">{}</td></tr>", model,
                                escaped_text(figures_.at(path + "_reason")));
    }
    return fmt::format(
        "<p>Without direction and loops. A model's figures are means over {}, ± their 95% "
        "interval. Its yes or no says whether it reproduces a trait that the graph has.</p><div "
        "class=\"wide\"><table>{}</table></div>",
        counted(figures_.at("/models/replicates"), "replicate"), html);
  }

  [[nodiscard]] std::string describe_run() const {
    const Json& run = (*summary_)["run"];
    return fmt::format(
        "<pre>{}</pre><p>With sixhop {} and seed {}, this gives the same answer on any number of "
        "ranks. The graph's "
        "fingerprint is <code>{}</code>. {} took {} on {} of {}. Each job's tables and plots are "
        "in a folder of "
        "its name beside this file.</p>",
        escaped_text(run["command"]), escaped_text(run["version"]), to_text(run["seed"]),
        escaped_text(figures_.at("/graph/fingerprint")),
        run["resumed"] == true ? "Since it was last resumed, the run" : "The run",
        format_seconds(run["load_s"].get<double>() + run["compute_s"].get<double>()),
        counted(run["ranks"], "rank"), counted(run["threads"], "thread"));
  }

  const Json* summary_;
  const Json* plots_;
  Figures figures_;
  std::string navigation_;
  std::string sections_;
};

}  // namespace

std::string report_page(const Json& summary, const Json& input, const Json& plots) {
  Json values = summary["result"];
  (values["graph"] = summary["graph"]).update(input);
  values["graph"]["inputs"] = summary["run"]["inputs"];
  return ReportPage(summary, std::move(values), plots).html();
}

}  // namespace sixhop
