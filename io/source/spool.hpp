#pragma once

#include <optional>

#include "sixhop/io/source/source.hpp"

namespace sixhop {

/// A copy of what a pipe gave the first rank, which all ranks can read in parts and more than once.
/// The file has no name in any folder, so it is gone when the job ends, however that happens.
class Spool {
 public:
  /// Whether `path` is `-`, for standard input, or a pipe.
  [[nodiscard]] static bool is_needed(const Path& path);

  /// Collective. The copy goes to the temporary folder if all ranks share that, else to the
  /// working directory.
  Spool(const Comm& comm, const Path& pipe);

  [[nodiscard]] Source source() const;

 private:
  std::string name_;
  std::optional<File> copy_;
};

}  // namespace sixhop
