#include "sixhop/io/hdf5/catalogue.hpp"

#include <hdf5.h>

#include <array>

namespace sixhop {
namespace {

using Kind = NumberType::Kind;

struct LibraryFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class Result>
Result check(Result result) {
  if (result >= 0) return result;
  std::string cause = "unknown cause";
  H5Ewalk2(
      H5E_DEFAULT, H5E_WALK_UPWARD,
      [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
        if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
        return 0;
      },
      &cause);
  throw LibraryFailure(cause.substr(0, cause.find(':')));
}

class Handle {
 public:
  explicit Handle(hid_t id) : id_(check(id)) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle&&) = delete;
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  hid_t operator*() const { return id_; }
  void close() { check(H5Idec_ref(std::exchange(id_, -1))); }

 private:
  hid_t id_;
};

Handle file_access() {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  check(H5Pset_file_locking(*access, false, true));
  return access;
}

Handle make_type(const NumberType& type) {
  if (type.kind == Kind::real) {
    return Handle(H5Tcopy(type.number_bytes == 4 ? H5T_IEEE_F32LE : H5T_IEEE_F64LE));
  }
  const std::array sizes{H5T_STD_U8LE, H5T_STD_U16LE, H5T_STD_U32LE, H5T_STD_U64LE};
  Handle made(H5Tcopy(sizes.at(static_cast<std::size_t>(std::countr_zero(type.number_bytes)))));
  if (type.kind == Kind::signed_integer) check(H5Tset_sign(*made, H5T_SGN_2));
  return made;
}

void write_attribute(hid_t file, const std::string& name, const Json& value) {
  const Handle scalar(H5Screate(H5S_SCALAR));
  const auto write = [&](hid_t type, const void* data) {
    const Handle attribute(H5Acreate2(file, name.c_str(), type, *scalar, H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(*attribute, type, data));
  };
  if (!value.is_string()) {
    const auto number = value.get<std::uint64_t>();
    write(H5T_NATIVE_UINT64, &number);
    return;
  }
  // Strings of variable length live in a heap that has no checksum.
  const auto text = value.get<std::string>();
  const Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(*type, text.size() + 1));
  check(H5Tset_cset(*type, H5T_CSET_UTF8));
  write(*type, text.c_str());
}

Json read_attribute(hid_t file, const std::string& name) {
  const Handle attribute(H5Aopen(file, name.c_str(), H5P_DEFAULT));
  const Handle type(H5Aget_type(*attribute));
  if (H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute))) != 1) return nullptr;
  if (H5Tget_class(*type) == H5T_INTEGER) {
    std::uint64_t number = 0;
    check(H5Aread(*attribute, H5T_NATIVE_UINT64, &number));
    return number;
  }
  if (H5Tget_class(*type) != H5T_STRING || H5Tis_variable_str(*type) != 0) return nullptr;
  std::string text(H5Tget_size(*type), '\0');
  check(H5Aread(*attribute, *type, text.data()));
  return text.substr(0, text.find('\0'));
}

void create_dataset(hid_t file, const std::string& name, Dataset& dataset) {
  const Handle links(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(*links, 1));
  const Handle layout(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_alloc_time(*layout, H5D_ALLOC_TIME_EARLY));
  check(H5Pset_fill_time(*layout, H5D_FILL_TIME_NEVER));
  const std::array<hsize_t, 2> shape{dataset.rows, dataset.type.numbers};
  const Handle space(H5Screate_simple(dataset.type.numbers == 1 ? 1 : 2, shape.data(), nullptr));
  const Handle made(H5Dcreate2(file, name.c_str(), *make_type(dataset.type), *space, *links,
                               *layout, H5P_DEFAULT));
  dataset.offset = H5Dget_offset(*made);
}

Dataset describe_dataset(hid_t id) {
  const Handle type(H5Dget_type(id));
  const Handle space(H5Dget_space(id));
  std::array<hsize_t, H5S_MAX_RANK> shape{1, 1};
  check(H5Sget_simple_extent_dims(*space, shape.data(), nullptr));
  Kind kind = Kind::real;
  if (H5Tget_class(*type) == H5T_INTEGER) {
    kind = H5Tget_sign(*type) == H5T_SGN_NONE ? Kind::unsigned_integer : Kind::signed_integer;
  }
  return {{kind, H5Tget_size(*type), shape[1]}, shape[0], H5Dget_offset(id)};
}

template <class Info>
herr_t collect_name(hid_t /*parent*/, const char* name, const Info* /*info*/, void* names) {
  static_cast<std::vector<std::string>*>(names)->emplace_back(name);
  return 0;
}

}  // namespace

void Catalogue::broadcast(const Comm& comm) {
  Json list = Json::array();
  for (const auto& [name, set] : datasets) {
    list.push_back(
        {name, set.type.kind, set.type.number_bytes, set.type.numbers, set.rows, set.offset});
  }
  const Json all = Json::from_cbor(comm.broadcast(Json::to_cbor(Json::array({attributes, list}))));
  attributes = all[0];
  for (const Json& set : all[1]) datasets[set[0]] = {{set[1], set[2], set[3]}, set[4], set[5]};
}

bool is_hdf5(const Path& path) { return read_text(path, 8) == "\x89HDF\r\n\x1a\n"; }

void create_hdf5(const Path& path, const Path& shown, Catalogue& catalogue) {
  // The library does not survive a failed write, so prove first that there is room for its own.
  const std::size_t library_bytes =
      16384 + 1024 * catalogue.datasets.size() + to_text(catalogue.attributes).size();
  Count bytes = library_bytes;
  for (const auto& [name, dataset] : catalogue.datasets)
    bytes += dataset.rows * dataset.type.bytes();
  {
    const File probe = File::update(path, shown);
    probe.write(0, std::string(library_bytes + 4096 * catalogue.datasets.size(), '\0'));
    probe.resize(bytes);
  }
  try {
    const Handle access = file_access();
    // This version of the format has checksums on the library's own records.
    check(H5Pset_libver_bounds(*access, H5F_LIBVER_V18, H5F_LIBVER_V18));
    Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *access));
    for (const auto& item : catalogue.attributes.items())
      write_attribute(*file, item.key(), item.value());
    for (auto& [name, dataset] : catalogue.datasets) create_dataset(*file, name, dataset);
    file.close();
  } catch (const LibraryFailure& error) {
    throw failure("cannot write {}: {}", shown.string(), error.what());
  }
}

Catalogue inspect_hdf5(const Path& path) try {
  const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, *file_access()));
  Catalogue catalogue;
  std::vector<std::string> names;
  // Native order reads straight through; any other builds a table, which damage can crash.
  check(
      H5Aiterate2(*file, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect_name<H5A_info_t>, &names));
  for (const std::string& name : names) catalogue.attributes[name] = read_attribute(*file, name);
  names.clear();
  check(H5Lvisit(*file, H5_INDEX_NAME, H5_ITER_NATIVE, collect_name<H5L_info_t>, &names));
  for (const std::string& name : names) {
    const Handle object(H5Oopen(*file, name.c_str(), H5P_DEFAULT));
    if (H5Iget_type(*object) == H5I_DATASET) catalogue.datasets[name] = describe_dataset(*object);
  }
  return catalogue;
} catch (const LibraryFailure& error) {
  throw bad_input("{}: the HDF5 file is damaged or cut short ({})", path.string(), error.what());
}

}  // namespace sixhop
