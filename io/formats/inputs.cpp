#include "sixhop/io/formats/inputs.hpp"

#include "sixhop/io/source/archive.hpp"

namespace sixhop {
namespace {

struct FileSet {
  std::string_view format;
  /// Of the graph, of the file that it needs, and of one that it may have.
  std::array<std::string, 3> extensions;
};

const std::array<FileSet, 2>& file_sets() {
  static const std::array<FileSet, 2> sets{{{"webgraph", {".graph", ".properties", ".offsets"}},
                                            {"graphalytics", {".e", ".v", ".properties"}}}};
  return sets;
}

/// The files in the folder of `file` that could be in a set with it.
std::vector<Source> files_beside(const Source& file) {
  std::vector<Source> found;
  for (const FileSet& set : file_sets()) {
    if (std::ranges::count(set.extensions, file.extension()) == 0) continue;
    for (const std::string& extension : set.extensions) {
      const Path plain = file.path.parent_path() / file.inner_name().replace_extension(extension);
      for (const char* const suffix : {"", ".gz", ".zst", ".xz", ".bz2"}) {
        std::error_code missing;
        const Path path = plain.string() + suffix;
        if (is_regular_file(path, missing)) found.emplace_back(path);
      }
    }
  }
  return found;
}

}  // namespace

Inputs::Inputs(const Comm& comm, const std::vector<Path>& paths, const LoadOptions& options) {
  add_parts(comm, paths);
  std::vector<Source> neighbours;
  if (parts_.size() == 1 || options.member) {
    neighbours = look_inside(parts_[0], options.member);
    parts_[0] = neighbours[0];
  } else {
    // Looking into each of a directory's many parts would take long.
    for (Source& part : parts_) {
      const std::string suffix = part.extension();
      if (suffix == ".zip" || suffix == ".tar" || suffix == ".tgz") part = look_inside(part)[0];
    }
  }
  if (gather_set(first().member ? neighbours : files_beside(first()), options)) return;

  format_ = options.format
                ? &format_named(*options.format)
                : &guess_format(first(), ByteStream::open(first())->peek(std::size_t{1} << 14));
  if (parts_.size() > 1 && !format_->takes_parts)
    throw bad_input("{}: {} must be the only input", first().name, format_->title);
  if (is_store() && ByteStream::open(first())->packed())
    throw bad_input("{}: a graph store is read in parts, so unpack it first", first().name);
}

void Inputs::add_parts(const Comm& comm, const std::vector<Path>& paths) {
  for (const Path& path : paths) {
    if (comm.any(comm.is_root() && Spool::is_needed(path))) {
      parts_.push_back(spools_.emplace_back(comm, path).source());
      continue;
    }
    // WebGraph's own tools name a graph without its extension.
    std::error_code missing;
    const Path with_extension = Path(path) += ".graph";
    const bool is_stem = !exists(path, missing) && exists(with_extension, missing);
    const std::vector<Path> files = expand_directories({is_stem ? with_extension : path});
    if (comm.min(files.size()) != comm.max(files.size())) {
      throw bad_input(
          "ranks see different part files; inputs must be on a file system that all share");
    }
    for (const Path& file : files) {
      shared_file_size(comm, file);
      parts_.emplace_back(file);
    }
  }
}

bool Inputs::gather_set(const std::vector<Source>& neighbours, const LoadOptions& options) {
  const Path stem = first().inner_name().stem();
  for (const FileSet& set : file_sets()) {
    const auto is_in_set = [&](const Source& one) {
      return one.inner_name().stem() == stem &&
             std::ranges::count(set.extensions, one.extension()) > 0;
    };
    if ((options.format && options.format != set.format) || !std::ranges::all_of(parts_, is_in_set))
      continue;
    companions_.clear();
    for (const Source& part : parts_) companions_.emplace(part.extension(), part);
    for (const Source& other : neighbours) {
      if (is_in_set(other)) companions_.emplace(other.extension(), other);
    }
    if (!companions_.contains(set.extensions[0]) || !companions_.contains(set.extensions[1]))
      continue;
    // With a choice of its columns or rows, Graphalytics' file of edges is a table like any other.
    if (!options.columns.empty() || options.events.any()) break;
    parts_ = {companions_.extract(set.extensions[0]).mapped()};
    format_ = &format_named(set.format);
    return true;
  }
  companions_.clear();
  return false;
}

const Source* Inputs::companion(const std::string& extension) const {
  const auto found = companions_.find(extension);
  return found != companions_.end() ? &found->second : nullptr;
}

std::vector<Path> Inputs::files() const {
  std::vector<Path> paths;
  paths.reserve(parts_.size() + companions_.size());
  for (const Source& part : parts_) paths.push_back(part.path);
  for (const auto& [extension, file] : companions_) paths.push_back(file.path);
  return paths;
}

bool Inputs::is_spooled(const Path& file) const {
  return std::ranges::any_of(spools_, [&](const Spool& one) { return one.source().path == file; });
}

}  // namespace sixhop
