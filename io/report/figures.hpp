#pragma once

#include <set>

#include "sixhop/io/json.hpp"

namespace sixhop {

/// Shows the numbers of a study as HTML. Each is marked exact, estimate or bound, and links to its
/// definition. A number is named by its path, such as "/distances/diameter".
class Figures {
 public:
  /// `values` has an object for each job, and "graph".
  explicit Figures(Json values) : values_(std::move(values)) {}

  /// Null if there is nothing at `path`.
  [[nodiscard]] const Json& at(const std::string& path) const;
  [[nodiscard]] bool has(const std::string& path) const { return !at(path).is_null(); }
  [[nodiscard]] double number(const std::string& path) const { return at(path).get<double>(); }
  /// The path of `key` in `parent`, whatever characters it has.
  [[nodiscard]] static std::string join(const std::string& parent, const std::string& key);

  /// For a sentence. `key` names the definition, if the end of the path does not.
  [[nodiscard]] std::string inline_figure(const std::string& path, const std::string& key = "");
  /// With its mark and its interval under it.
  [[nodiscard]] std::string cell(const std::string& path, const std::string& key = "");
  /// A row of a table of figures, or nothing if the job has no such figure. `label` is text.
  [[nodiscard]] std::string row(const std::string& path, const std::string& label = "",
                                const std::string& key = "");

  /// A link to a definition. `html` defaults to its term.
  [[nodiscard]] std::string link(const std::string& key, const std::string& html = "",
                                 const std::string& kind = "");
  /// The definitions that have been linked to.
  [[nodiscard]] std::string glossary() const;

 private:
  struct Shown {
    std::string key;
    std::string value;
    std::string kind;
    std::string remark;
  };

  [[nodiscard]] Shown show(const std::string& path, const std::string& key) const;

  Json values_;
  std::set<std::string> linked_;
};

}  // namespace sixhop
