#include "sixhop/io/text/byte_stream.hpp"

#include <isa-l/igzip_lib.h>

#include <vector>

namespace sixhop {
namespace {

using namespace std::string_view_literals;

class PlainStream : public ByteStream {
 public:
  explicit PlainStream(const Path& path) : file_(File::open(path)) {}

  std::size_t read(std::span<char> bytes) override {
    const std::size_t got = file_.read(offset_, std::as_writable_bytes(bytes));
    offset_ += got;
    return got;
  }
  [[nodiscard]] bool compressed() const override { return false; }
  [[nodiscard]] Count consumed() const override { return offset_; }

 private:
  File file_;
  Count offset_ = 0;
};

class GzipStream : public ByteStream {
 public:
  explicit GzipStream(const Path& path) : name_(path.string()), file_(File::open(path)) {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP;
  }

  std::size_t read(std::span<char> bytes) override {
    state_.next_out = reinterpret_cast<std::uint8_t*>(bytes.data());
    state_.avail_out = static_cast<std::uint32_t>(bytes.size());
    while (state_.avail_out > 0) {
      if (state_.block_state == ISAL_BLOCK_FINISH && !start_next_member()) break;
      const bool has_input = fill();
      const std::uint32_t room = state_.avail_out;
      if (isal_inflate(&state_) < 0) throw bad_input("{}: the gzip data is damaged", name_);
      if (!has_input && state_.avail_out == room && state_.block_state != ISAL_BLOCK_FINISH) {
        throw bad_input("{}: the gzip file is cut short", name_);
      }
    }
    return bytes.size() - state_.avail_out;
  }
  [[nodiscard]] bool compressed() const override { return true; }
  [[nodiscard]] Count consumed() const override { return offset_ - state_.avail_in; }

 private:
  bool fill() {
    if (state_.avail_in == 0) {
      state_.next_in = input_.data();
      state_.avail_in = static_cast<std::uint32_t>(
          file_.read(offset_, std::as_writable_bytes(std::span(input_))));
      offset_ += state_.avail_in;
    }
    return state_.avail_in > 0;
  }

  /// Files that were joined with cat hold several members, and tapes pad with zeros.
  bool start_next_member() {
    for (; fill() && *state_.next_in == 0; --state_.avail_in) ++state_.next_in;
    if (state_.avail_in == 0) return false;
    isal_inflate_reset(&state_);
    state_.crc_flag = ISAL_GZIP;
    return true;
  }

  std::string name_;
  File file_;
  Count offset_ = 0;
  std::vector<std::uint8_t> input_ = std::vector<std::uint8_t>(std::size_t{1} << 18);
  inflate_state state_{};
};

}  // namespace

std::unique_ptr<ByteStream> ByteStream::open(const Path& path) {
  const std::string start = read_text(path, 8);
  if (start.starts_with("\x1f\x8b")) return std::make_unique<GzipStream>(path);
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> packed{
      {{"PK\3\4", "zip"},
       {"\xfd\x37zXZ\0"sv, "xz"},
       {"\x28\xb5\x2f\xfd", "zstd"},
       {"BZh91AY&", "bzip2"}}};
  for (const auto& [magic, name] : packed) {
    if (start.starts_with(magic)) {
      throw bad_input("{}: sixhop reads gzip but not {}; unpack the file first", path.string(),
                      name);
    }
  }
  return std::make_unique<PlainStream>(path);
}

}  // namespace sixhop
