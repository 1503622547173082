#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sixhop/engine/types.hpp"
#include "sixhop/io/file.hpp"
#include "sixhop/io/json.hpp"

namespace sixhop {

/// Each throws bad input that says what it expected.
[[nodiscard]] Count parse_count(std::string_view text);  ///< takes `1e6` too
[[nodiscard]] double parse_number(std::string_view text);
[[nodiscard]] double parse_seconds(std::string_view text);  ///< `90s`, `1h30m`, `1:30:00`, `never`
[[nodiscard]] Count parse_bytes(std::string_view text);     ///< `512M`, `1.5GiB`

struct Option {
  /// What a change to the option changes, and so what it makes stale.
  enum class Effect : std::uint8_t {
    answer,  ///< checkpoints and results
    report,  ///< results only
    none,
  };

  Option& affects(Effect what) {
    effect = what;
    return *this;
  }
  Option& required() {
    is_required = true;
    return *this;
  }
  /// For a job that takes no graph: the value may also stand where a graph would.
  Option& in_place_of_graph() {
    replaces_graph = true;
    return required();
  }
  Option& repeatable() {
    is_repeatable = true;
    return *this;
  }
  Option& needs_directory() {
    is_for_directory = true;
    return *this;
  }
  Option& excludes(std::string other) {
    excluded.push_back(std::move(other));
    return *this;
  }
  /// Its names with their dashes.
  [[nodiscard]] std::string spelling() const { return (name == "output" ? "-o,--" : "--") + name; }
  /// With its default, if it has one.
  [[nodiscard]] std::string full_help() const;
  /// For numbers; both ends are allowed.
  Option& between(double least, double most);

  std::string name;         ///< without its dashes
  std::string placeholder;  ///< empty for a flag
  std::string help;
  std::function<void(const std::string&)> set;
  std::function<Json()> value = [] { return Json(); };
  Effect effect = Effect::answer;
  std::string group;  ///< its heading in the help
  bool is_required = false;
  bool is_repeatable = false;
  bool is_for_directory = false;
  bool is_input_file = false;
  bool replaces_graph = false;
  bool given = false;
  std::vector<std::string> excluded;
};

/// The options of a job. Each writes to a variable that holds its default and must outlive it.
class Options {
 public:
  /// `target` is a `Count`, a `double`, a string, or an optional one of these.
  template <class T>
  Option& add(std::string name, std::string placeholder, T& target, std::string help) {
    Option& option = add_custom(std::move(name), std::move(placeholder), std::move(help),
                                [&target](const std::string& text) { assign(target, text); });
    option.value = [&target] { return to_json(target); };
    return option;
  }

  /// A flag that stores `value`.
  template <class T, class Value>
  Option& add_switch(std::string name, T& target, Value value, std::string help) {
    return add_custom(std::move(name), "", std::move(help),
                      [&target, value](const std::string&) { target = value; });
  }

  Option& add_flag(std::string name, bool& target, std::string help);
  /// Takes a positive count, or `all`, which is the greatest `Count`.
  Option& add_count_or_all(std::string name, std::optional<Count>& target, std::string help);
  Option& add_choice(std::string name, std::vector<std::string> choices, std::string& target,
                     std::string help);
  /// Takes words that are parted by commas.
  Option& add_list(std::string name, std::string placeholder, std::vector<std::string>& target,
                   std::string help);
  /// A file that the job reads. Its contents, not its name, tell one run from another.
  Option& add_input(std::string name, std::optional<Path>& target, std::string help);
  Option& add_custom(std::string name, std::string placeholder, std::string help,
                     std::function<void(const std::string&)> set);

  /// Puts the options that are added from now on under this heading.
  void start_group(std::string heading) { group_ = std::move(heading); }

  [[nodiscard]] std::deque<Option>& all() { return options_; }
  [[nodiscard]] const std::deque<Option>& all() const { return options_; }
  /// The values of the options that have this effect or a greater one.
  [[nodiscard]] Json values(Option::Effect effect) const;
  [[nodiscard]] std::vector<Path> input_files() const;

 private:
  static void assign(Count& target, const std::string& text) { target = parse_count(text); }
  static void assign(double& target, const std::string& text) { target = parse_number(text); }
  static void assign(std::string& target, const std::string& text) { target = text; }
  template <class T>
  static void assign(std::optional<T>& target, const std::string& text) {
    assign(target.emplace(), text);
  }

  template <class T>
  static Json to_json(const T& value) {
    return value;
  }
  template <class T>
  static Json to_json(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
  }

  std::deque<Option> options_;
  std::string group_ = "Options";
};

}  // namespace sixhop
