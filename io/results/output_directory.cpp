#include "sixhop/io/results/output_directory.hpp"

#include "sixhop/io/results/identity.hpp"

namespace sixhop {
namespace {

namespace fs = std::filesystem;

constexpr const char* summary_name = "summary.json";
constexpr const char* manifest_name = "files.json";
constexpr std::string_view staging_prefix = "staging-";

/// Tells a file from one that a user has put in its place, without reading all of a large one.
std::string signature(const Path& file) { return hash_file(file, Count{1} << 20); }

Json read_json(const Path& file) {
  const Json json = is_regular_file(file) ? Json::parse(read_text(file), nullptr, false) : Json();
  return json.is_object() ? json : Json::object();
}

}  // namespace

OutputDirectory::OutputDirectory(const Comm& comm, Path path, std::vector<Path> inputs)
    : comm_(&comm),
      path_(std::move(path)),
      private_(path_ / ".sixhop"),
      inputs_(std::move(inputs)) {
  // Each run stages under a new name, so that ranks left over from a killed one do no harm.
  staging_ = private_ / fmt::format("{}{}", staging_prefix, unique_word(comm));
  comm.on_root([&] {
    make_directory(path_);
    make_directory(private_);
    lock_ = File::update(private_ / "lock", path_);
    if (!lock_->lock()) throw bad_input("another job is writing to {}", path_.string());
    for (const Path& entry : fs::directory_iterator(private_)) {
      if (entry.filename().string().starts_with(staging_prefix)) discard(entry);
    }
    make_directory(staging_);
  });
  require_shared(comm, staging_, path_);
  require_free({});
}

OutputDirectory::~OutputDirectory() {
  if (comm_->is_root()) discard(staging_);
}

Json OutputDirectory::read_manifest() const { return read_json(private_ / manifest_name); }

void OutputDirectory::write_manifest(const Json& manifest) const {
  write_text(staging_ / manifest_name, to_text(manifest), path_);
  publish(staging_ / manifest_name, private_ / manifest_name);
}

bool OutputDirectory::is_input(const Path& file) const {
  return std::ranges::any_of(inputs_, [&](const Path& input) { return same_file(input, file); });
}

bool OutputDirectory::is_ours(const Json& manifest, const std::string& name) const {
  if (!manifest.contains(name) || Path(name).has_parent_path()) return false;
  if (!is_regular_file(symlink_status(path_ / name))) return false;
  const Json& known = manifest[name];
  return std::find(known.begin(), known.end(), signature(path_ / name)) != known.end();
}

void OutputDirectory::require_free(const std::vector<std::string>& names) const {
  comm_->on_root([&] {
    const Json manifest = read_manifest();
    const auto check = [&](const std::string& name) {
      const Path file = path_ / name;
      if (!exists(symlink_status(file))) return;
      if (is_input(file)) {
        throw bad_input("{} is an input, and the results would replace it; choose another -o",
                        file.string());
      }
      if (is_ours(manifest, name)) return;
      throw bad_input(
          "{} is not as sixhop wrote it, and the results would replace it; move it, or "
          "choose another -o",
          file.string());
    };
    check(summary_name);
    std::ranges::for_each(names, check);
  });
}

void OutputDirectory::require_same(const Json& identity, const std::string& part) const {
  comm_->on_root([&] {
    const Path folder = part.empty() ? path_ : path_ / part;
    if (!exists(folder / summary_name)) return;
    const Json summary = read_json(folder / summary_name);
    const std::string change =
        difference(part.empty() ? summary : summary.value("part_of", summary), identity);
    if (change.empty()) return;
    throw bad_input("{} holds the results of {}; give --overwrite to replace them, or another -o",
                    folder.string(), change);
  });
}

Path OutputDirectory::stage(const std::string& name) {
  staged_.push_back(name);
  return staging_ / name;
}

void OutputDirectory::commit(const Json& summary) {
  require_free(staged_);
  comm_->on_root([&] {
    write_text(stage(summary_name), to_text(summary, 2) + '\n', path_ / summary_name);
    const Json earlier = read_manifest();
    // A kill may leave either version of a file, so both are listed while they change places.
    Json both = earlier;
    Json fresh = Json::object();
    for (const std::string& name : staged_) {
      fresh[name].push_back(signature(staging_ / name));
      both[name].push_back(fresh[name][0]);
    }
    write_manifest(both);
    remove_stale(earlier, fresh);
    for (const std::string& name : staged_) publish(staging_ / name, path_ / name);
    write_manifest(fresh);
  });
}

void OutputDirectory::remove_stale(const Json& earlier, Json& fresh) const {
  fs::remove(path_ / summary_name);
  File::open(path_).sync();
  for (const auto& item : earlier.items()) {
    const std::string& name = item.key();
    if (fresh.contains(name) || !is_ours(earlier, name)) continue;
    if (is_input(path_ / name)) {
      fresh[name] = item.value();
    } else {
      fs::remove(path_ / name);
    }
  }
}

void OutputDirectory::clear() {
  comm_->on_root([&] {
    Json left = Json::object();
    remove_stale(read_manifest(), left);
    write_manifest(left);
  });
}

void OutputDirectory::remove_if_unused(const Path& path) {
  if (!is_symlink(path) && std::distance(fs::directory_iterator(path), {}) == 1) discard(path);
}

}  // namespace sixhop
