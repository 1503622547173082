#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/io/file.hpp"

namespace sixhop {

/// Something to read: a file, or one member of an archive.
struct Source {
  /// Where a member lies in its zip or tar file.
  struct Member {
    std::size_t number = 0;
    std::string name;
    /// The later members have not been listed, so reading must check that none is a graph too.
    bool rivals_unknown = false;
  };

  explicit Source(const Path& file) : path(file), name(file.string()) {}

  /// The name of the file or member without its folder and without a suffix such as `.gz`.
  [[nodiscard]] Path inner_name() const;
  /// Of `inner_name`, in lower case.
  [[nodiscard]] std::string extension() const;

  Path path;
  std::string name;  ///< for messages
  std::optional<Member> member;
};

/// The files that `inputs` stand for: a directory means the part files under it, in order.
[[nodiscard]] std::vector<Path> expand_directories(const std::vector<Path>& inputs);

/// Whether a file of this name only goes with data, as a README or Hadoop's `_SUCCESS` does.
[[nodiscard]] bool is_paperwork(const Path& name);

}  // namespace sixhop
