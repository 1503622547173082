#include "sixhop/cli/options.hpp"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <charconv>
#include <cmath>

#include "sixhop/io/results/identity.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

/// Reads a finite number from the front of `text`, and leaves what follows it.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  const std::optional<Number> number = take_number<Number>(text);
  return text.empty() ? number : std::nullopt;
}

/// Slurm's forms that have seconds: `M:S`, `H:M:S` and `D-H:M:S`.
std::optional<double> clock_seconds(std::string_view text) {
  const std::vector<std::string> parts = absl::StrSplit(std::string(text), absl::ByAnyChar("-:"));
  const bool has_days = text.find('-') < text.find(':');
  if (parts.size() > 4 || has_days != (parts.size() == 4)) return std::nullopt;
  constexpr std::array units{1.0, 60.0, 3600.0, 86400.0};
  double seconds = 0;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const std::optional<Count> part = whole_number<Count>(parts[at]);
    if (!part) return std::nullopt;
    seconds += static_cast<double>(*part) * units.at(parts.size() - 1 - at);
  }
  return seconds;
}

std::optional<double> unit_seconds(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 6> units{
      {{"ms", 1e-3}, {"min", 60}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
  double seconds = 0;
  for (bool first = true; first || !text.empty(); first = false) {
    const std::optional<double> number = take_number<double>(text);
    const auto* const unit =
        std::ranges::find_if(units, [&](const auto& one) { return text.starts_with(one.first); });
    if (!number || *number < 0 || unit == units.end()) return std::nullopt;
    text.remove_prefix(unit->first.size());
    seconds += *number * unit->second;
  }
  return seconds;
}

}  // namespace

Count parse_count(std::string_view text) {
  if (const std::optional<Count> count = whole_number<Count>(text)) return *count;
  const double number = whole_number<double>(text).value_or(-1);
  if (number >= 0 && number <= 0x1p53 && number == std::floor(number)) {
    return static_cast<Count>(number);
  }
  throw bad_input("expected a whole number that is not negative, not {}", in_quotes(text));
}

double parse_number(std::string_view text) {
  if (const std::optional<double> number = whole_number<double>(text)) return *number;
  throw bad_input("expected a number, not {}", in_quotes(text));
}

double parse_seconds(std::string_view text) {
  if (text == "never") return infinity;
  if (text == "0") return 0;
  const bool is_clock = text.contains(':');
  if (const auto seconds = is_clock ? clock_seconds(text) : unit_seconds(text)) return *seconds;
  throw bad_input("expected a time with its unit, such as 90s, 10m, 1h30m or 1:30:00, not {}",
                  in_quotes(text));
}

Count parse_bytes(std::string_view text) {
  std::string_view rest = text;
  const double number = take_number<double>(rest).value_or(0);
  const std::string unit = lower_case(rest);
  double bytes = number;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool fits = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (fits && bytes >= 1 && bytes < 0x1p62) return static_cast<Count>(bytes);
    bytes *= 1024;
  }
  throw bad_input("expected a size such as 512M or 4G, not {}", in_quotes(text));
}

std::string Option::full_help() const {
  const Json preset = value();
  if (preset.is_null() || is_required) return help;
  return fmt::format("{} (default: {})", help,
                     preset.is_string() ? preset.get<std::string>() : to_text(preset));
}

Option& Option::between(double least, double most) {
  set = [least, most, store = set, stored = value](const std::string& text) {
    store(text);
    const double number = stored();
    if (number >= least && number <= most) return;
    if (most == infinity) throw bad_input("it must be at least {}, not {}", least, text);
    throw bad_input("it must be from {} to {}, not {}", least, most, text);
  };
  return *this;
}

Option& Options::add_custom(std::string name, std::string placeholder, std::string help,
                            std::function<void(const std::string&)> set) {
  Option& option = options_.emplace_back(
      Option{std::move(name), std::move(placeholder), std::move(help), std::move(set)});
  option.group = group_;
  return option;
}

Option& Options::add_flag(std::string name, bool& target, std::string help) {
  Option& option = add_custom(std::move(name), "", std::move(help),
                              [&target](const std::string&) { target = true; });
  option.value = [&target] { return target ? Json(true) : Json(); };
  return option;
}

Option& Options::add_count_or_all(std::string name, std::optional<Count>& target,
                                  std::string help) {
  static constexpr Count all = std::numeric_limits<Count>::max();
  Option& option =
      add_custom(std::move(name), "K|all", std::move(help), [&target](const std::string& text) {
        target = text == "all" ? all : parse_count(text);
        if (target == 0U) throw bad_input("expected 'all' or at least 1, not 0");
      });
  option.value = [&target] { return target == all ? Json("all") : to_json(target); };
  return option;
}

Option& Options::add_choice(std::string name, std::vector<std::string> choices, std::string& target,
                            std::string help) {
  Option& option = add(std::move(name), absl::StrJoin(choices, "|"), target, std::move(help));
  option.set = [&target, choices = std::move(choices)](const std::string& text) {
    if (std::ranges::count(choices, text) == 0) {
      throw bad_input("expected {}, not {}", absl::StrJoin(choices, " or "), in_quotes(text));
    }
    target = text;
  };
  return option;
}

Option& Options::add_list(std::string name, std::string placeholder,
                          std::vector<std::string>& target, std::string help) {
  Option& option =
      add_custom(std::move(name), std::move(placeholder), std::move(help),
                 [&target](const std::string& text) { target = absl::StrSplit(text, ','); });
  option.value = [&target] { return target.empty() ? Json() : Json(target); };
  return option;
}

Option& Options::add_input(std::string name, std::optional<Path>& target, std::string help) {
  Option& option = add_custom(std::move(name), "FILE", std::move(help),
                              [&target](const std::string& text) { target = text; });
  option.value = [&target] { return target ? Json(target->string()) : Json(); };
  option.is_input_file = true;
  return option;
}

Json Options::values(Option::Effect effect) const {
  Json values = Json::object();
  for (const Option& option : options_) {
    if (option.effect > effect) continue;
    values[option.name] =
        option.is_input_file && option.given
            ? Json("a file with hash " + hash_file(option.value().get<std::string>()))
            : option.value();
  }
  return values;
}

std::vector<Path> Options::input_files() const {
  std::vector<Path> files;
  for (const Option& option : options_) {
    if (option.is_input_file && option.given) files.emplace_back(option.value().get<std::string>());
  }
  return files;
}

}  // namespace sixhop
