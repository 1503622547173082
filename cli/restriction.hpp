#pragma once

#include "sixhop/cli/options.hpp"
#include "sixhop/engine/graph.hpp"

namespace sixhop {

/// A test of a node's attribute, such as `age>=18`.
struct Condition {
  /// Throws on text of another form.
  explicit Condition(const std::string& text);

  std::string column;
  std::string relation;
  std::string value;
};

/// The part of a graph that a job runs on. The choices apply in the order in which they stand here.
struct Restriction {
  enum class Component : std::uint8_t { all, largest_weak, largest_strong };

  void declare(Options& options);
  /// Collective. Of several largest components, the one with the least id is taken.
  [[nodiscard]] Graph apply(Graph graph) const;

  std::vector<Condition> conditions;
  /// Attributes in which the ends of an edge must differ, and agree.
  std::optional<std::string> across;
  std::optional<std::string> within;
  bool no_loops = false;
  Component component = Component::all;
};

}  // namespace sixhop
