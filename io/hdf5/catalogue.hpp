// All calls to the HDF5 library. It lays a file out and says where each dataset lies; the ranks
// then move the data with plain reads and writes, which report every error and take no locks.
#pragma once

#include <map>
#include <string>

#include "sixhop/engine/number_type.hpp"
#include "sixhop/io/file.hpp"
#include "sixhop/io/json.hpp"

namespace sixhop {

struct Dataset {
  NumberType type;
  Count rows = 0;
  Count offset = 0;  ///< in the file; set by `create_hdf5`
};

/// What an HDF5 file holds.
struct Catalogue {
  /// Of the root group: unsigned integers and strings.
  Json attributes = Json::object();
  std::map<std::string, Dataset> datasets;

  /// Collective: gives all ranks the first rank's catalogue.
  void broadcast(const Comm& comm);
};

[[nodiscard]] bool is_hdf5(const Path& path);

/// Makes a file with room for the datasets, and sets their offsets. Errors name `shown`.
void create_hdf5(const Path& path, const Path& shown, Catalogue& catalogue);
[[nodiscard]] Catalogue inspect_hdf5(const Path& path);

}  // namespace sixhop
