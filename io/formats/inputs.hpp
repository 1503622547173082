#pragma once

#include <map>

#include "sixhop/io/formats/format.hpp"
#include "sixhop/io/load_options.hpp"
#include "sixhop/io/source/spool.hpp"

namespace sixhop {

/// What the paths that a user gives stand for: the sources to read, and their format.
class Inputs {
 public:
  /// Collective: checks that all ranks see the same files, and takes in any pipe.
  Inputs(const Comm& comm, const std::vector<Path>& paths, const LoadOptions& options);

  [[nodiscard]] const GraphFormat& format() const { return *format_; }
  [[nodiscard]] bool is_store() const { return format_->read == nullptr; }
  [[nodiscard]] const std::vector<Source>& parts() const { return parts_; }
  [[nodiscard]] const Source& first() const { return parts_[0]; }
  /// The file that goes with the graph and has this extension, such as ".v", if there is one.
  [[nodiscard]] const Source* companion(const std::string& extension) const;

  /// Every file that will be read.
  [[nodiscard]] std::vector<Path> files() const;
  /// Whether a file is a copy of a pipe, so that only its contents identify it.
  [[nodiscard]] bool is_spooled(const Path& file) const;

 private:
  void add_parts(const Comm& comm, const std::vector<Path>& paths);
  /// Takes a graph that is a set of files with one stem, of which the user may have named any.
  bool gather_set(const std::vector<Source>& neighbours, const LoadOptions& options);

  std::vector<Spool> spools_;
  std::vector<Source> parts_;
  std::map<std::string, Source> companions_;
  const GraphFormat* format_ = nullptr;
};

}  // namespace sixhop
