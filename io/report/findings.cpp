#include "sixhop/io/report/findings.hpp"

#include <fmt/format.h>

#include "sixhop/io/report/html.hpp"

namespace sixhop {
namespace {

std::string in_words(const std::vector<std::string>& items, std::string_view last_word = "and") {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_word,
                     items.back());
}

/// Each gives nothing if its job did not run.
class Teller {
 public:
  explicit Teller(Figures& figures) : figures_(&figures) {}

  std::string size() {
    const Json& directed = figures_->at("/graph/directed");
    std::string text = say("The graph has {} nodes and {} ", "/graph/nodes", "/graph/edges");
    text += directed.is_null() ? "edges, of unknown direction."
            : directed == true ? "directed edges."
                               : "undirected edges.";
    if (has("/components") && figures_->at("/components/kind") == "weak") {
      text += number("/components/count") == 1
                  ? " It is all in one piece."
                  : say(" It falls into {} components, and the largest holds {} of the nodes.",
                        "/components/count", "/components/largest_share");
    }
    if (has("/strong-components"))
      text += say(" Following direction, {} of the nodes can all reach each other.",
                  "/strong-components/largest_share");
    return text;
  }

  std::string degrees() {
    if (!has("/degrees")) return "";
    std::string text = say("The mean degree is {} and the greatest is {}.", "/degrees/mean_degree",
                           "/degrees/max_degree");
    if (has("/degrees/power_law")) {
      text += figures_->at("/degrees/power_law/plausible") == true
                  ? say(" From degree {} on, a power law is plausible, with exponent {}.",
                        "/degrees/power_law/xmin", "/degrees/power_law/alpha")
                  : fmt::format(" The verdict on their tail is “{}”.",
                                escaped_text(figures_->at("/degrees/power_law/verdict")));
    }
    if (!has("/degrees/assortativity")) return text;
    const double correlation = number("/degrees/assortativity");
    return text +
           (correlation > 0.05    ? " Hubs tend to link to hubs"
            : correlation < -0.05 ? " Hubs tend to link to small nodes"
                                  : " A node's degree says little of its neighbours'") +
           say(": assortativity is {}.", "/degrees/assortativity");
  }

  std::string density() {
    std::string text;
    if (has("/clustering")) {
      text = number("/clustering/triangles") == 0 && figures_->at("/clustering/exact") == true
                 ? "There are no triangles. "
                 : say("There are {} triangles, and average clustering is {}. ",
                       "/clustering/triangles", "/clustering/average_clustering");
    }
    if (has("/cores"))
      text += say("The deepest core is {} nodes, each with at least {} neighbours among them.",
                  "/cores/max_core_nodes", "/cores/max_core");
    return text;
  }

  std::string paths() {
    if (!has("/distances/mean_distance")) return "";
    return say(
        "Where a path exists, it takes {} hops on average; nine in ten take up to {}, and the "
        "longest {}.",
        "/distances/mean_distance", "/distances/effective_diameter", "/distances/diameter");
  }

  std::string robustness() {
    const std::string by_degree = "/removal/robustness/degree";
    const std::string by_chance = "/removal/robustness/random";
    if (!has(by_degree) || !has(by_chance)) return "";
    const double ratio = number(by_degree) / number(by_chance);
    return fmt::format(
        "Losing its hubs breaks the graph {} losing nodes at random: robustness is {} against {}.",
        ratio < 0.5   ? "much sooner than"
        : ratio < 0.9 ? "sooner than"
                      : "about as soon as",
        figures_->inline_figure(by_degree, "robustness"),
        figures_->inline_figure(by_chance, "robustness"));
  }

  std::string walks() {
    std::string text;
    if (has("/pagerank/top/0")) {
      const Json& best = figures_->at("/pagerank/top/0");
      const std::string label = best.value("label", "");
      text = fmt::format("<bdi class=\"name\">{}</bdi> has the highest PageRank, {}. ",
                         label.empty() ? "Node " + escaped_text(best["node"]) : escaped(label),
                         figures_->inline_figure("/pagerank/top/0/pagerank"));
    }
    if (figures_->at("/mixing/mixes") == false)
      return text + say("A random walk never settles, since it has period {}.", "/mixing/period");
    if (!has("/mixing/mixing_time_estimate")) return text;
    if (figures_->at("/mixing/converged") == false)
      return text + say("The mixing time was not pinned down with the effort allowed; λ* is {}.",
                        "/mixing/lambda_star");
    return text + say("A random walk takes on the order of {} steps to forget where it started.",
                      "/mixing/mixing_time_estimate");
  }

  std::string communities() {
    if (!has("/communities/modularity")) return "";
    return fmt::format("The count of its communities is {}, with a modularity of {}.",
                       figures_->inline_figure("/communities/count", "communities"),
                       figures_->inline_figure("/communities/modularity"));
  }

  std::string models() {
    if (!has("/models/observed")) return "";
    const std::vector<std::string> present = traits("/models/observed/has", true);
    const std::vector<std::string> absent = traits("/models/observed/has", false);
    std::string text = "By the " + figures_->link("models", "usual tests") + ", it has ";
    text += present.empty()
                ? "none of " + in_words(absent) + "."
                : "<b>" + in_words(present) + "</b>" +
                      (absent.empty() ? "." : ", but not " + in_words(absent, "or") + ".");
    for (const std::string& model : models_tried(*figures_)) {
      const std::string path = "/models/" + model;
      const std::vector<std::string> met = traits(path + "/reproduces", true);
      if (!has(path)) {
        text += fmt::format(" The {} model cannot be fitted.", model);
      } else if (!present.empty()) {
        text += fmt::format(" The {} model reproduces {}.", model,
                            met.empty()                    ? "none of this"
                            : met.size() == present.size() ? "all of this"
                                                           : "the " + in_words(met));
      }
    }
    return text;
  }

 private:
  [[nodiscard]] bool has(const std::string& path) const { return figures_->has(path); }
  [[nodiscard]] double number(const std::string& path) const { return figures_->number(path); }

  template <class... Paths>
  std::string say(std::string_view sentence, Paths... paths) {
    return fmt::format(fmt::runtime(sentence), figures_->inline_figure(paths)...);
  }

  [[nodiscard]] std::vector<std::string> traits(const std::string& path, bool value) const {
    std::vector<std::string> found;
    for (const auto& [key, words] : trait_words) {
      if (figures_->at(Figures::join(path, key)) == value) found.emplace_back(words);
    }
    return found;
  }

  Figures* figures_;
};

}  // namespace

std::vector<std::string> findings(Figures& figures) {
  Teller tell(figures);
  std::vector all{tell.size(),  tell.degrees(),    tell.density(), tell.communities(),
                  tell.paths(), tell.robustness(), tell.walks(),   tell.models()};
  std::erase(all, "");
  return all;
}

std::vector<std::string> models_tried(const Figures& figures) {
  std::vector<std::string> keys;
  for (const auto& item : figures.at("/models").items()) {
    const bool is_model = item.value().is_null() || item.value().contains("recipe");
    if (is_model && item.key() != "observed") keys.push_back(item.key());
  }
  return keys;
}

}  // namespace sixhop
