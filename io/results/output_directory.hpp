#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixhop/io/file.hpp"
#include "sixhop/io/json.hpp"

namespace sixhop {

/// The directory of a job's results. If it has a summary.json, its results are complete and all
/// from one run. No input is ever replaced, nor a file that sixhop did not write.
///
/// Files are written to a staging folder and moved in together. `.sixhop/` holds that folder, the
/// lock, and the list of files that sixhop has written. Calls that communicate are collective.
class OutputDirectory {
 public:
  /// Creates and locks the directory, and checks that all ranks share it.
  OutputDirectory(const Comm& comm, Path path, std::vector<Path> inputs);
  OutputDirectory(const OutputDirectory&) = delete;
  OutputDirectory& operator=(const OutputDirectory&) = delete;
  ~OutputDirectory();

  [[nodiscard]] const Path& path() const { return path_; }
  /// Collective: throws if files of these names could not be moved in.
  void require_free(const std::vector<std::string>& names) const;
  /// Collective: throws if the directory, or its folder `part`, holds results that are not of a run
  /// with this `identity`.
  void require_same(const Json& identity, const std::string& part = "") const;

  /// Where to write the file `name`.
  [[nodiscard]] Path stage(const std::string& name);
  /// Collective: replaces the earlier results by the staged files and `summary`.
  void commit(const Json& summary);
  /// Collective: removes the earlier results.
  void clear();
  /// Removes a directory that has been cleared, unless it holds something else.
  static void remove_if_unused(const Path& path);

 private:
  [[nodiscard]] Json read_manifest() const;
  void write_manifest(const Json& manifest) const;
  /// Removes the files of the `earlier` manifest that `fresh` lacks, or adds them to it if they are
  /// inputs.
  void remove_stale(const Json& earlier, Json& fresh) const;
  [[nodiscard]] bool is_input(const Path& file) const;
  [[nodiscard]] bool is_ours(const Json& manifest, const std::string& name) const;

  const Comm* comm_;
  Path path_;
  Path private_;
  Path staging_;
  std::vector<Path> inputs_;
  std::vector<std::string> staged_;
  std::optional<File> lock_;
};

}  // namespace sixhop
