#include "sixhop/io/source/source.hpp"

#include "sixhop/io/text/fields.hpp"

namespace sixhop {

Path Source::inner_name() const {
  constexpr std::array suffixes{".gz", ".zst", ".zstd", ".xz", ".bz2"};
  const Path file = (member ? Path(member->name) : path).filename();
  const std::string suffix = lower_case(file.extension().string());
  return std::ranges::count(suffixes, suffix) > 0 ? file.stem() : file;
}

std::string Source::extension() const { return lower_case(inner_name().extension().string()); }

bool is_paperwork(const Path& name) {
  const std::string file = lower_case(name.filename().string());
  constexpr std::array starts{".", "_", "readme", "license", "licence", "thumbs.db", "desktop.ini"};
  return file.ends_with(".crc") ||
         std::ranges::any_of(starts, [&](const char* start) { return file.starts_with(start); });
}

std::vector<Path> expand_directories(const std::vector<Path>& inputs) {
  std::vector<Path> files;
  for (const Path& input : inputs) {
    std::error_code unreadable;
    if (!is_directory(input, unreadable)) {
      files.push_back(input);
      continue;
    }
    std::vector<Path> parts;
    for (std::filesystem::recursive_directory_iterator entry(input), last; entry != last; ++entry) {
      if (is_paperwork(entry->path())) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory(unreadable) || entry->is_symlink(unreadable)) {
        parts.push_back(entry->path());
      }
    }
    if (parts.empty()) throw bad_input("{}: the directory has no part files", input.string());
    std::ranges::sort(parts);
    files.append_range(parts);
  }
  return files;
}

}  // namespace sixhop
