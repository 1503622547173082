// HDF5 files that all ranks write or read at once, each its own rows. Dataset NAME has a checksum
// in `checksums/NAME`: a sum over its numbers, so that any split into rows gives the same one.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <span>

#include "sixhop/engine/text_list.hpp"
#include "sixhop/io/hdf5/catalogue.hpp"

namespace sixhop {

/// A kind of file that sixhop writes.
struct Format {
  std::string_view name;
  Count version;
};

/// What some rows add to the checksum of their dataset.
[[nodiscard]] Count checksum(const NumberType& type, Count first_row,
                             std::span<const std::byte> bytes);

class SharedWriter {
 public:
  /// Collective. `path` is where to write; errors name `shown`.
  SharedWriter(const Comm& comm, Path path, Path shown, const Format& format);

  Json& attributes() { return catalogue_.attributes; }

  /// Declares a dataset. All ranks must declare the same ones, before `create`.
  void declare(const std::string& name, NumberType type, Count rows);
  /// Collective: declares a dataset of each rank's rows in turn. Returns this rank's first row.
  Count declare_parts(const std::string& name, NumberType type, Count rows_here);
  /// Collective: declares NAME/bytes and NAME/ends, which `create` fills. `texts` must last till
  /// then.
  void add_texts(const std::string& name, const TextList& texts);

  /// Collective.
  void create();
  /// Every row must be written once, by some thread of some rank.
  void write(const std::string& name, Count first_row, std::span<const std::byte> rows);
  template <class T>
  void write_rows(const std::string& name, Count first_row, const T* rows, std::size_t count) {
    write(name, first_row, std::as_bytes(std::span(rows, count)));
  }
  /// Collective: writes the checksums, and syncs.
  void finish();

 private:
  const Comm* comm_;
  Path path_;
  Path shown_;
  Catalogue catalogue_;
  std::map<std::string, std::atomic<Count>> checksums_;
  std::vector<std::function<void()>> waiting_;
  std::optional<File> file_;
};

class SharedReader {
 public:
  /// Collective. Refuses a file of another format, or of a later version.
  SharedReader(const Comm& comm, Path path, const Format& format);

  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] bool has(const std::string& name) const {
    return catalogue_.datasets.contains(name);
  }
  [[nodiscard]] Count rows(const std::string& name) const { return dataset(name).rows; }
  [[nodiscard]] Count number(const std::string& attribute) const;
  [[nodiscard]] std::string text(const std::string& attribute) const;

  /// Collective: reads `rows` in pieces, on all threads, into `into` or else into scratch space,
  /// and shows each piece to `take`. The ranks' `rows` must make up the dataset; then its checksum
  /// is tested, so nothing may be trusted until this returns.
  void read(const std::string& name, NumberType type, Range rows, void* into,
            const std::function<void(Range, const void*)>& take = {}) const;
  template <class T>
  void read_rows(const std::string& name, Range rows, T* into) const {
    read(name, number_type<T>(), rows, into);
  }
  /// Collective: reads a column of running totals, and turns it into totals from this rank's first
  /// row. Returns the run of items that the rows cover.
  Range read_ends(const std::string& name, Range rows, std::span<Count> ends) const;
  /// Collective.
  [[nodiscard]] TextList read_texts(const std::string& name, Range rows) const;
  /// Collective: tests every checksum.
  void verify() const;

  [[nodiscard]] Error damaged(std::string_view how) const;

 private:
  [[nodiscard]] const Dataset& dataset(const std::string& name) const;

  const Comm* comm_;
  Path path_;
  File file_;
  Catalogue catalogue_;
};

/// Whether a later release wrote the file, which must not be mistaken for damage.
[[nodiscard]] bool is_later_version(const Path& path, const Format& format);

}  // namespace sixhop
