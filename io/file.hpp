#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "sixhop/engine/comm.hpp"

namespace sixhop {

using Path = std::filesystem::path;

/// An open file. Every failure throws an `Error` that names it. Threads may share one.
class File {
 public:
  /// A file that cannot be opened for reading is bad input.
  static File open(const Path& path);
  /// Opens for writing, creating the file if need be, and keeps what it holds. Errors name `shown`,
  /// if given: what the user calls a file that is being written under another name.
  static File update(const Path& path, const Path& shown = {});

  File(File&& other) noexcept
      : name_(std::move(other.name_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  /// A name by which this process can open the file again, even once it has been removed.
  [[nodiscard]] Path own_path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }
  [[nodiscard]] Count size() const;
  /// Returns how many bytes there were, which is fewer than asked only at the end of the file.
  std::size_t read(Count offset, std::span<std::byte> bytes) const;
  void write(Count offset, std::span<const std::byte> bytes) const;
  void write(Count offset, std::string_view text) const {
    write(offset, std::as_bytes(std::span(text)));
  }
  /// Starts moving these bytes to the disk, so that `sync` has less to wait for.
  void start_sync(Count offset, Count bytes) const;
  void resize(Count bytes) const;
  void sync() const;
  /// Takes a lock that ends with this process, waiting a few seconds for a dying holder.
  [[nodiscard]] bool lock() const;

 private:
  File(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
  void check(bool succeeded, std::string_view action) const;

  std::string name_;
  int descriptor_;
};

[[nodiscard]] std::string read_text(const Path& path, std::size_t most_bytes = std::string::npos);
/// Writes and syncs a whole file.
void write_text(const Path& path, std::string_view text, const Path& shown = {});
/// Renames a synced file into place, and syncs its directory.
void publish(const Path& from, const Path& to);
/// Gives a synced file a second name, or copies it where the file system has no hard links.
void duplicate(const Path& from, const Path& to);
void make_directory(const Path& path);
/// Removes a file or a folder if it can.
void discard(const Path& path) noexcept;
/// Whether both exist and are the same file, by any name.
[[nodiscard]] bool same_file(const Path& left, const Path& right);

/// Collective: a word for a file name, the same on all ranks, that no other run will use.
[[nodiscard]] std::string unique_word(const Comm& comm);
/// Collective: checks that all ranks see `probe`, which the first has just made for `output`.
void require_shared(const Comm& comm, const Path& probe, const Path& output);
/// Collective: checks that all ranks can read `path` and see the same size, which it returns.
Count shared_file_size(const Comm& comm, const Path& path);

}  // namespace sixhop
