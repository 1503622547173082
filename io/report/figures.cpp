#include "sixhop/io/report/figures.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sixhop/io/report/definitions.hpp"
#include "sixhop/io/report/html.hpp"
#include "sixhop/io/results/readable.hpp"

namespace sixhop {
namespace {

const Definition& definition_of(const std::string& key) {
  const auto found = std::ranges::find(definitions(), key, &Definition::key);
  if (found == definitions().end()) throw std::logic_error("the report does not define " + key);
  return *found;
}

/// To so many digits, or as many as tell a share from the whole.
std::string rounded(double value, int digits = 3) {
  if (value < 0) return "−" + rounded(-value);
  if (value >= std::pow(10, digits) - 0.5)
    return value < 1e15 ? with_commas(static_cast<Count>(std::llround(value)))
                        : fmt::format("{:.3g}", value);
  if (value > 0.99 && value < 1) digits = 2 - static_cast<int>(std::floor(std::log10(1 - value)));
  return fmt::format("{:.{}g}", value, digits);
}

std::string as_number(const Json& value, const std::string& key) {
  if (value.is_number_unsigned()) return with_commas(value.get<Count>());
  if (!key.ends_with("_share") && !key.ends_with("_fraction")) return rounded(value.get<double>());
  const double percent = 100 * value.get<double>();
  return (percent > 99.9 && percent < 100 ? fmt::format("{:.7g}", percent) : rounded(percent)) +
         "%";
}

}  // namespace

const Json& Figures::at(const std::string& path) const {
  static const Json nothing;
  const Json::json_pointer pointer(path);
  return values_.contains(pointer) ? values_.at(pointer) : nothing;
}

std::string Figures::join(const std::string& parent, const std::string& key) {
  return (Json::json_pointer(parent) / key).to_string();
}

Figures::Shown Figures::show(const std::string& path, const std::string& key) const {
  Shown shown{key.empty() ? path.substr(path.rfind('/') + 1) : key};
  if (!has(path))
    return {shown.key, "undefined", "undefined",
            has(path + "_reason") ? escaped_text(at(path + "_reason")) : ""};
  shown.value = as_number(at(path), shown.key);
  shown.kind = "exact";
  const std::string job = path.substr(0, path.find('/', 1));
  const bool is_iterated =
      shown.key == "pagerank" || shown.key == "lambda_star" || shown.key == "mixing_time_estimate";
  if (values_.contains(Json::json_pointer(path + "_ci95"))) {
    const Json& interval = at(path + "_ci95");
    shown.kind = "estimate";
    shown.remark = interval.is_null()
                       ? "one draw, so no interval"
                       : fmt::format("95%: {} to {}", as_number(interval[0], shown.key),
                                     as_number(interval[1], shown.key));
  } else if (at(path + "_exact") == false) {
    shown = {shown.key, "≥ " + shown.value, "bound", "a lower bound"};
  } else if (is_iterated && at(job + "/converged") == false) {
    const Json& residual =
        has(job + "/residual") ? at(job + "/residual") : at(job + "/lazy/residual");
    shown.kind = "estimate";
    shown.remark =
        "not converged" +
        (residual.is_number() ? fmt::format("; residual {:.1e}", residual.get<double>()) : "");
  }
  return shown;
}

std::string Figures::link(const std::string& key, const std::string& html,
                          const std::string& kind) {
  linked_.insert(key);
  const std::string_view term = definition_of(key).term;
  if (kind.empty())
    return fmt::format(R"(<a href="#def-{}">{}</a>)", key, html.empty() ? term : html);
  return fmt::format(R"(<a class="figure {0}" href="#def-{1}" title="{2}: {0}">{3}</a>)", kind, key,
                     term, html);
}

std::string Figures::inline_figure(const std::string& path, const std::string& key) {
  const Shown shown = show(path, key);
  const std::string text = link(shown.key, shown.value, shown.kind);
  return shown.remark.empty() ? text : fmt::format("{} <small>({})</small>", text, shown.remark);
}

std::string Figures::cell(const std::string& path, const std::string& key) {
  const Shown shown = show(path, key);
  std::string remark = shown.remark.empty() ? shown.kind : shown.remark;
  if (at(path + "_sd") == 0)
    return fmt::format("<td>{}<br><small>exact, in all</small></td>",
                       link(shown.key, shown.value, "exact"));
  if (has(path + "_ci95"))
    remark = fmt::format("± {}", rounded(number(path + "_ci95/1") - number(path), 2));
  if (has(path + "_sd")) remark += ", sd " + rounded(number(path + "_sd"), 2);
  return fmt::format("<td>{}<br><small>{}</small></td>", link(shown.key, shown.value, shown.kind),
                     remark);
}

std::string Figures::row(const std::string& path, const std::string& label,
                         const std::string& key) {
  if (!values_.contains(Json::json_pointer(path))) return "";
  const Shown shown = show(path, key);
  return fmt::format(
      R"(<tr><th>{0}</th><td>{1}</td><td><span class="mark {2}">{2}</span> <small>{3}</small></td></tr>)",
      link(shown.key, escaped(label)), has(path) ? link(shown.key, shown.value, shown.kind) : "",
      shown.kind, shown.remark);
}

std::string Figures::glossary() const {
  std::string html;
  for (const Definition& one : definitions()) {
    if (linked_.contains(std::string(one.key)))
      html += fmt::format("<div id=\"def-{}\"><dt>{}</dt><dd>{}</dd></div>\n", one.key, one.term,
                          one.text);
  }
  return "<dl>" + html + "</dl>";
}

}  // namespace sixhop
