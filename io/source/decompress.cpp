// Each codec's own library, since the wrappers that offer them all miss cut or damaged files.
#include "sixhop/io/source/decompress.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>

#include <vector>

#include "sixhop/engine/memory.hpp"
#include "sixhop/engine/parallel.hpp"

namespace sixhop {
namespace {

using namespace std::string_view_literals;

enum class Decoded : std::uint8_t { some, whole_member, damage };

/// Runs one step of a decoder that has zlib's four fields, and moves the spans past what it used.
template <class State, class Step>
auto advance(State& state, std::span<char>& input, std::span<char>& output, Step step) {
  state.next_in = reinterpret_cast<decltype(state.next_in)>(input.data());
  state.avail_in = static_cast<std::uint32_t>(input.size());
  state.next_out = reinterpret_cast<decltype(state.next_out)>(output.data());
  state.avail_out = static_cast<std::uint32_t>(output.size());
  const auto status = step();
  input = input.last(state.avail_in);
  output = output.last(state.avail_out);
  return status;
}

class Gzip {
 public:
  static constexpr std::string_view name = "gzip";

  Gzip() {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP;
  }

  Decoded decode(std::span<char>& input, std::span<char>& output) {
    if (advance(state_, input, output, [&] { return isal_inflate(&state_); }) < 0)
      return Decoded::damage;
    return state_.block_state == ISAL_BLOCK_FINISH ? Decoded::whole_member : Decoded::some;
  }

 private:
  inflate_state state_{};
};

class Zstd {
 public:
  static constexpr std::string_view name = "zstd";

  Zstd() {
    if (!state_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(state_.get(), ZSTD_d_windowLogMax, 31);  // as zstd --long writes
  }

  Decoded decode(std::span<char>& input, std::span<char>& output) {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(state_.get(), &to, &from);
    input = input.subspan(from.pos);
    output = output.subspan(to.pos);
    if (ZSTD_isError(wanted) != 0) return Decoded::damage;
    return wanted == 0 ? Decoded::whole_member : Decoded::some;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class Xz {
 public:
  static constexpr std::string_view name = "xz";

  Xz() {
    lzma_mt options{};
    options.threads = static_cast<std::uint32_t>(thread_count());
    options.memlimit_threading = std::min<Count>(spare_memory() / 8, Count{1} << 30);
    options.memlimit_stop = UINT64_MAX;
    if (lzma_stream_decoder_mt(&state_, &options) != LZMA_OK) throw std::bad_alloc();
  }
  Xz(const Xz&) = delete;
  Xz& operator=(const Xz&) = delete;
  ~Xz() { lzma_end(&state_); }

  Decoded decode(std::span<char>& input, std::span<char>& output) {
    const lzma_action action = input.empty() ? LZMA_FINISH : LZMA_RUN;
    const lzma_ret status =
        advance(state_, input, output, [&] { return lzma_code(&state_, action); });
    if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
    if (status == LZMA_STREAM_END) return Decoded::whole_member;
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? Decoded::some : Decoded::damage;
  }

 private:
  lzma_stream state_{};
};

class Bzip2 {
 public:
  static constexpr std::string_view name = "bzip2";

  Bzip2() {
    if (BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  Bzip2(const Bzip2&) = delete;
  Bzip2& operator=(const Bzip2&) = delete;
  ~Bzip2() { BZ2_bzDecompressEnd(&state_); }

  Decoded decode(std::span<char>& input, std::span<char>& output) {
    const int status = advance(state_, input, output, [&] { return BZ2_bzDecompress(&state_); });
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    if (status == BZ_STREAM_END) return Decoded::whole_member;
    return status == BZ_OK ? Decoded::some : Decoded::damage;
  }

 private:
  bz_stream state_{};
};

template <class Codec>
class DecodedStream : public ByteStream {
 public:
  DecodedStream(std::unique_ptr<ByteStream> packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {}

  [[nodiscard]] Count consumed() const override { return packed_->consumed(); }

 private:
  std::size_t produce(std::span<char> bytes) override {
    std::span<char> output = bytes;
    while (!output.empty() && (codec_ || start_member())) {
      const bool has_input = fill();
      const std::size_t room = output.size();
      const Decoded decoded = codec_->decode(input_, output);
      if (decoded == Decoded::damage)
        throw bad_input("{}: the {} data is damaged", name_, Codec::name);
      if (decoded == Decoded::whole_member) {
        codec_.reset();
      } else if (!has_input && output.size() == room) {
        throw bad_input("{}: the {} file is cut short", name_, Codec::name);
      }
    }
    return bytes.size() - output.size();
  }

  bool fill() {
    if (input_.empty()) input_ = std::span(buffer_).first(packed_->read(buffer_));
    return !input_.empty();
  }

  bool start_member() {
    // Tapes pad with zeros.
    while (fill() && input_[0] == 0) input_ = input_.subspan(1);
    if (!input_.empty()) codec_.emplace();
    return codec_.has_value();
  }

  std::unique_ptr<ByteStream> packed_;
  std::string name_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 17);
  std::span<char> input_;
  std::optional<Codec> codec_;
};

}  // namespace

std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stream,
                                       const std::string& name) {
  const std::string start(stream->peek(10));
  const auto with = [&]<class Codec>() {
    return std::make_unique<DecodedStream<Codec>>(std::move(stream), name);
  };
  const auto has = [&](std::size_t at, std::string_view magic) {
    return start.size() >= at && std::string_view(start).substr(at).starts_with(magic);
  };
  if (has(0, "\x1f\x8b")) return with.operator()<Gzip>();
  // pzstd starts with a frame for readers to skip.
  if (has(0, "\x28\xb5\x2f\xfd") || has(1, "\x2a\x4d\x18")) return with.operator()<Zstd>();
  if (has(0, "\xfd\x37zXZ\0"sv)) return with.operator()<Xz>();
  if (has(0, "BZh") && (has(4, "1AY&SY") || has(4, "\x17\x72\x45\x38")))
    return with.operator()<Bzip2>();

  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> others{
      {{"7z\xbc\xaf", "a 7-Zip archive"},
       {"Rar!\x1a", "a RAR archive"},
       {"\x04\x22\x4d\x18", "lz4 data"},
       {"PAR1\x15", "a Parquet file"},
       {"\xd0\xcf\x11\xe0", "an Excel workbook"}}};
  for (const auto& [magic, kind] : others) {
    if (has(0, magic))
      throw bad_input("{}: this is {}, which sixhop does not read; save it as text", name, kind);
  }
  return stream;
}

}  // namespace sixhop
