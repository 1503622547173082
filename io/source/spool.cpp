#include "sixhop/io/source/spool.hpp"

#include <absl/cleanup/cleanup.h>

#include <cstdio>
#include <memory>

namespace sixhop {
namespace {

void copy_pipe(const Path& pipe, const std::string& name, const File& copy) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      pipe == "-" ? nullptr : std::fopen(pipe.c_str(), "rb"), std::fclose);
  std::FILE* const input = pipe == "-" ? stdin : opened.get();
  if (input == nullptr) throw bad_input("{}: the pipe cannot be opened", name);
  std::string piece(std::size_t{1} << 20, '\0');
  for (Count offset = 0; std::feof(input) == 0;) {
    const std::size_t got = std::fread(piece.data(), 1, piece.size(), input);
    if (std::ferror(input) != 0) throw failure("cannot read {}", name);
    copy.write(offset, std::string_view(piece).substr(0, got));
    offset += got;
  }
  copy.sync();
}

}  // namespace

bool Spool::is_needed(const Path& path) {
  std::error_code missing;
  return path == "-" || path == "/dev/stdin" || is_fifo(path, missing);
}

Spool::Spool(const Comm& comm, const Path& pipe)
    : name_(pipe == "-" ? "standard input" : pipe.string()) {
  const std::string file = ".sixhop-input-" + unique_word(comm);
  const std::string temporary = comm.broadcast(std::filesystem::temp_directory_path().string());
  std::optional<File> writer;
  for (const Path& folder : {Path(temporary), Path(".")}) {
    const absl::Cleanup unlink = [&] {
      if (comm.is_root()) discard(folder / file);
    };
    const std::string shown =
        fmt::format("a copy of {} in {} (TMPDIR names the folder)", name_, folder.string());
    comm.on_root([&] { writer = File::update(folder / file, shown); });
    if (comm.any(!exists(folder / file))) continue;
    comm.together([&] { copy_ = File::open(folder / file); });
    break;
  }
  if (!copy_) throw bad_input("{}: set TMPDIR to a folder that all ranks share", name_);
  comm.on_root([&] { copy_pipe(pipe, name_, *writer); });
}

Source Spool::source() const {
  Source source(copy_->own_path());
  source.name = name_;
  return source;
}

}  // namespace sixhop
