#pragma once

#include <span>

#include "sixhop/engine/supersteps.hpp"
#include "sixhop/io/file.hpp"

namespace sixhop {

/// A text file of paths, one a line, that grows through a job and its resumes. Ids are parted by
/// spaces. If any has a blank in it, then in all of them blanks and '%' are written as in URLs.
class Corpus {
 public:
  /// Collective.
  Corpus(const Graph& graph, Path path);

  void keep(Supersteps& steps);
  /// Collective: each rank's paths in turn. Each has `width` global indices, up to a `no_node`.
  void append(std::span<const std::uint32_t> paths, Count width);

 private:
  void check_earlier_text() const;

  const Graph* graph_;
  Path path_;
  bool escapes_ = false;
  bool checked_ = false;
  Count bytes_ = 0;
  Count checksum_ = 0;
};

}  // namespace sixhop
