#pragma once

#include <map>

#include "sixhop/io/text/heading.hpp"

namespace sixhop {

/// A Java file of lines such as `nodes=325557`.
class Properties {
 public:
  /// Collective.
  Properties(const Comm& comm, const Source& source);

  /// The value of `key`, or of a key that ends in a dot and `key`.
  [[nodiscard]] std::optional<std::string> text(const std::string& key) const;
  /// Throws if the value is no whole number, or if there is neither a value nor a `preset`.
  [[nodiscard]] Count number(const std::string& key, std::optional<Count> preset = {}) const;
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::map<std::string, std::string> values_;
};

}  // namespace sixhop
