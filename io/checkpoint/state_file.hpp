// One checkpoint: the declared state of the running programs, in a file that any number of ranks
// can read. docs/formats.md gives the layout. All calls are collective.
#pragma once

#include "sixhop/engine/program_state.hpp"
#include "sixhop/engine/runtime.hpp"
#include "sixhop/io/hdf5/shared_file.hpp"

namespace sixhop {

inline constexpr Format checkpoint_format{"sixhop checkpoint", 1};

/// Writes and syncs `path`. Errors name `shown`.
void write_state(const Runtime& runtime, const Json& identity, const Path& path, const Path& shown);

class SavedState {
 public:
  /// Tests all checksums, and throws if the file is damaged.
  SavedState(const Comm& comm, const Path& path);

  [[nodiscard]] Json identity() const { return Json::parse(file_.text("identity")); }
  [[nodiscard]] Count supersteps() const { return file_.number("supersteps"); }
  /// How many programs were running, each inside the one before.
  [[nodiscard]] std::size_t depth() const { return programs_.size(); }
  /// Whether `program`, which has `level` others around it, is the one that was running there.
  [[nodiscard]] bool holds(std::size_t level, const ProgramState& program) const;
  void restore(std::size_t level, ProgramState& program) const;

 private:
  const Comm* comm_;
  SharedReader file_;
  Json programs_;
};

}  // namespace sixhop
