#include "sixhop/io/hdf5/shared_file.hpp"

#include <cstring>

#include "sixhop/engine/buffer.hpp"
#include "sixhop/engine/partition.hpp"

namespace sixhop {
namespace {

constexpr std::string_view checksum_group = "checksums/";

std::string checksum_name(const std::string& name) { return std::string(checksum_group) + name; }

template <class Word>
Count checksum_words(std::span<const std::byte> bytes, Count first) {
  constexpr Count step = 0x9e3779b97f4a7c15;
  Count sum = 0;
  Count salt = (first + 1) * step;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Word), salt += step) {
    Word word = 0;
    std::memcpy(&word, &bytes[at], sizeof(Word));
    const Count product = (word ^ salt) * 0xbf58476d1ce4e5b9;
    sum += product ^ (product >> 32);
  }
  return sum;
}

}  // namespace

Count checksum(const NumberType& type, Count first_row, std::span<const std::byte> bytes) {
  const Count first = first_row * type.numbers;
  switch (type.number_bytes) {
    case 1:
      return checksum_words<std::uint8_t>(bytes, first);
    case 2:
      return checksum_words<std::uint16_t>(bytes, first);
    case 4:
      return checksum_words<std::uint32_t>(bytes, first);
    default:
      return checksum_words<std::uint64_t>(bytes, first);
  }
}

SharedWriter::SharedWriter(const Comm& comm, Path path, Path shown, const Format& format)
    : comm_(&comm), path_(std::move(path)), shown_(std::move(shown)) {
  attributes()["format"] = format.name;
  attributes()["version"] = format.version;
}

void SharedWriter::declare(const std::string& name, NumberType type, Count rows) {
  catalogue_.datasets[name] = {type, rows};
  catalogue_.datasets[checksum_name(name)] = {number_type<Count>(), 1};
  checksums_[name] = 0;
}

Count SharedWriter::declare_parts(const std::string& name, NumberType type, Count rows_here) {
  const Partition parts = Partition::of_counts(*comm_, rows_here);
  declare(name, type, parts.total());
  return parts.range(comm_->rank()).begin;
}

void SharedWriter::add_texts(const std::string& name, const TextList& texts) {
  const Count first_byte =
      declare_parts(name + "/bytes", number_type<char>(), texts.bytes().size());
  const Count first_row = declare_parts(name + "/ends", number_type<Count>(), texts.size());
  waiting_.emplace_back([this, name, &texts, first_byte, first_row] {
    write_rows(name + "/bytes", first_byte, texts.bytes().data(), texts.bytes().size());
    std::vector<Count> ends = texts.ends();
    for (Count& end : ends) end += first_byte;
    write_rows(name + "/ends", first_row, ends.data(), ends.size());
  });
}

void SharedWriter::create() {
  comm_->on_root([&] { create_hdf5(path_, shown_, catalogue_); });
  catalogue_.broadcast(*comm_);
  file_ = File::update(path_, shown_);
  for (const auto& write_texts : std::exchange(waiting_, {})) write_texts();
}

void SharedWriter::write(const std::string& name, Count first_row,
                         std::span<const std::byte> rows) {
  if (rows.empty()) return;
  const Dataset& dataset = catalogue_.datasets.at(name);
  checksums_.at(name) += checksum(dataset.type, first_row, rows);
  const Count offset = dataset.offset + first_row * dataset.type.bytes();
  file_.value().write(offset, rows);
  if (rows.size() >= huge_page_bytes / 4) file_.value().start_sync(offset, rows.size());
}

void SharedWriter::finish() {
  std::vector<Count> sums;
  sums.reserve(checksums_.size());
  for (const auto& [name, sum] : checksums_) sums.push_back(sum);
  comm_->sum_each(sums);
  comm_->together([&] {
    const Count* sum = sums.data();
    for (const auto& entry : checksums_) {
      if (!comm_->is_root()) break;
      file_.value().write(catalogue_.datasets.at(checksum_name(entry.first)).offset,
                          std::as_bytes(std::span(sum++, 1)));
    }
    file_.value().sync();
    file_.reset();
  });
}

bool is_later_version(const Path& path, const Format& format) try {
  const Json attributes = inspect_hdf5(path).attributes;
  return attributes.value("format", Json()) == format.name &&
         attributes.value("version", Json()) > format.version;
} catch (const Error&) {
  return false;
}

SharedReader::SharedReader(const Comm& comm, Path path, const Format& format)
    : comm_(&comm), path_(std::move(path)), file_(File::open(path_)) {
  comm.on_root([&] { catalogue_ = inspect_hdf5(path_); });
  catalogue_.broadcast(comm);
  if (catalogue_.attributes.value("format", Json()) != format.name) {
    throw bad_input("{}: this HDF5 file is not a {}", path_.string(), format.name);
  }
  if (number("version") > format.version) {
    throw bad_input(
        "{}: a later release wrote this, in version {} of the format; this one reads "
        "up to version {}",
        path_.string(), number("version"), format.version);
  }
}

Error SharedReader::damaged(std::string_view how) const {
  return bad_input("{}: the file is damaged: {}", path_.string(), how);
}

Count SharedReader::number(const std::string& attribute) const {
  const Json value = catalogue_.attributes.value(attribute, Json());
  if (!value.is_number()) throw damaged("it has no attribute " + attribute);
  return value;
}

std::string SharedReader::text(const std::string& attribute) const {
  const Json value = catalogue_.attributes.value(attribute, Json());
  if (!value.is_string()) throw damaged("it has no attribute " + attribute);
  return value;
}

const Dataset& SharedReader::dataset(const std::string& name) const {
  const auto found = catalogue_.datasets.find(name);
  if (found == catalogue_.datasets.end()) throw damaged("it has no dataset " + name);
  if (found->second.rows > 0 && found->second.offset == ~Count{0}) {
    throw bad_input(
        "{}: {} has been chunked or compressed; undo that with h5repack -l CONTI -f NONE",
        path_.string(), name);
  }
  return found->second;
}

void SharedReader::read(const std::string& name, NumberType type, Range rows, void* into,
                        const std::function<void(Range, const void*)>& take) const {
  const Dataset& set = dataset(name);
  if (set.type != type || rows.end > set.rows) throw damaged(name + " has the wrong shape");
  const auto fetch = [&](Count offset, std::span<std::byte> bytes) {
    if (file_.read(offset, bytes) != bytes.size()) throw damaged("it is cut short");
  };
  // Threads take whole huge pages, but check each piece while it is still in their cache.
  const std::size_t piece_rows = divide_up(huge_page_bytes / 8, type.bytes());
  PerThread<Buffer<std::byte>> scratch;
  std::atomic<Count> sum = 0;
  parallel_ranges(rows.size(), 32 * piece_rows, [&](Range run) {
    for (std::size_t at = run.begin; at < run.end; at += piece_rows) {
      const Range piece{at, std::min(at + piece_rows, run.end)};
      if (into == nullptr) scratch.mine().fit(piece.size() * type.bytes());
      const std::span bytes(into != nullptr ? static_cast<std::byte*>(into) + at * type.bytes()
                                            : scratch.mine().data(),
                            piece.size() * type.bytes());
      fetch(set.offset + (rows.begin + at) * type.bytes(), bytes);
      sum += checksum(type, rows.begin + at, bytes);
      if (take) take(piece, bytes.data());
    }
  });
  Count expected = 0;
  fetch(dataset(checksum_name(name)).offset, std::as_writable_bytes(std::span(&expected, 1)));
  if (comm_->sum(sum.load()) != expected) throw damaged("the checksum of " + name + " is wrong");
}

Range SharedReader::read_ends(const std::string& name, Range rows, std::span<Count> ends) const {
  read_rows(name, rows, ends.data());
  Count begin = 0;
  const std::vector<Count> lasts = comm_->all_gather<Count>(ends.empty() ? 0 : ends.back());
  for (std::size_t rank = 0; rank < comm_->rank(); ++rank) begin = std::max(begin, lasts[rank]);
  if (!std::ranges::is_sorted(ends) || (!ends.empty() && ends[0] < begin)) {
    throw damaged(name + " is out of order");
  }
  for (Count& end : ends) end -= begin;
  return {begin, begin + (ends.empty() ? 0 : ends.back())};
}

TextList SharedReader::read_texts(const std::string& name, Range rows) const {
  std::vector<Count> ends(rows.size());
  const Range span = read_ends(name + "/ends", rows, ends);
  if (span.end > this->rows(name + "/bytes")) throw damaged(name + " has the wrong shape");
  std::string bytes(span.size(), '\0');
  read_rows(name + "/bytes", span, bytes.data());
  return {std::move(bytes), std::move(ends)};
}

void SharedReader::verify() const {
  for (const auto& [name, set] : catalogue_.datasets) {
    if (name.starts_with(checksum_group)) continue;
    read(name, set.type, even_part(set.rows, comm_->rank(), comm_->size()), nullptr);
  }
}

}  // namespace sixhop
