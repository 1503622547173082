#include "sixhop/io/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <random>
#include <system_error>
#include <thread>

namespace sixhop {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

File File::open(const Path& path) {
  // Opening a pipe would wait for a writer.
  File file(path.string(), ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.descriptor_ < 0) throw bad_input("{}: {}", file.name_, last_error());
  return file;
}

File File::update(const Path& path, const Path& shown) {
  File file((shown.empty() ? path : shown).string(),
            ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  file.check(file.descriptor_ >= 0, "write");
  return file;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::check(bool succeeded, std::string_view action) const {
  if (!succeeded) throw failure("cannot {} {}: {}", action, name_, last_error());
}

Count File::size() const {
  struct stat status{};
  check(fstat(descriptor_, &status) == 0, "read");
  if (!S_ISREG(status.st_mode)) {
    throw bad_input("{}: not a regular file; only a graph can come through a pipe", name_);
  }
  return static_cast<Count>(status.st_size);
}

std::size_t File::read(Count offset, std::span<std::byte> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno == EINTR) continue;
    check(got > 0, "read");
    done += static_cast<std::size_t>(got);
  }
  return done;
}

void File::write(Count offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (put < 0 && errno == EINTR) continue;
    check(put > 0, "write");
    done += static_cast<std::size_t>(put);
  }
}

void File::start_sync(Count offset, Count bytes) const {
  sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(bytes),
                  SYNC_FILE_RANGE_WRITE);
}

void File::resize(Count bytes) const {
  check(ftruncate(descriptor_, static_cast<off_t>(bytes)) == 0, "write");
}

void File::sync() const {
  // Some file systems cannot sync a directory.
  check(fsync(descriptor_) == 0 || errno == EINVAL, "write");
}

bool File::lock() const {
  for (int attempt = 0; attempt < 60; ++attempt) {
    // A file system without locks must not stop every job.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

std::string read_text(const Path& path, std::size_t most_bytes) {
  const File file = File::open(path);
  std::string text(std::min<Count>(file.size(), most_bytes), '\0');
  text.resize(file.read(0, std::as_writable_bytes(std::span(text))));
  return text;
}

void write_text(const Path& path, std::string_view text, const Path& shown) {
  const File file = File::update(path, shown);
  file.resize(0);
  file.write(0, text);
  file.sync();
}

void publish(const Path& from, const Path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) throw failure("cannot write {}: {}", to.string(), error.message());
  File::open(std::filesystem::absolute(to).parent_path()).sync();
}

void duplicate(const Path& from, const Path& to) {
  std::error_code error;
  std::filesystem::create_hard_link(from, to, error);
  if (!error) return;
  std::filesystem::copy_file(from, to, error);
  if (error) throw failure("cannot copy {}: {}", from.string(), error.message());
  File::update(to).sync();
}

void make_directory(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw failure("cannot create {}: {}", path.string(), error.message());
}

void discard(const Path& path) noexcept {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

std::string unique_word(const Comm& comm) {
  std::random_device random;
  return comm.broadcast(fmt::format("{:08x}{:08x}", random(), random()));
}

void require_shared(const Comm& comm, const Path& probe, const Path& output) {
  comm.together([&] {
    std::error_code unreadable;
    if (exists(probe, unreadable)) return;
    throw bad_input("rank {} cannot see {}; output must go to a file system that all ranks share",
                    comm.rank(), output.string());
  });
}

bool same_file(const Path& left, const Path& right) {
  std::error_code missing;
  return std::filesystem::equivalent(left, right, missing);
}

Count shared_file_size(const Comm& comm, const Path& path) {
  Count size = 0;
  comm.together([&] {
    try {
      size = File::open(path).size();
    } catch (const Error& error) {
      if (comm.is_root()) throw;
      throw bad_input("{} on rank {}; inputs must be on a file system that all ranks share",
                      error.what(), comm.rank());
    }
  });
  if (comm.min(size) != comm.max(size)) {
    throw bad_input(
        "{}: ranks see different files of this name; inputs must be on a file system "
        "that all ranks share",
        path.string());
  }
  return size;
}

}  // namespace sixhop
