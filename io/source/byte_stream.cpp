#include "sixhop/io/source/byte_stream.hpp"

#include "sixhop/io/source/archive.hpp"
#include "sixhop/io/source/decompress.hpp"

namespace sixhop {
namespace {

class FileStream : public ByteStream {
 public:
  explicit FileStream(const Path& path) : file_(File::open(path)) {}

  [[nodiscard]] bool packed() const override { return false; }
  [[nodiscard]] Count consumed() const override { return offset_; }

 private:
  std::size_t produce(std::span<char> bytes) override {
    const std::size_t got = file_.read(offset_, std::as_writable_bytes(bytes));
    offset_ += got;
    return got;
  }

  File file_;
  Count offset_ = 0;
};

}  // namespace

std::unique_ptr<ByteStream> ByteStream::open(const Source& source) {
  auto stream = decompress(std::make_unique<FileStream>(source.path), source.name);
  if (!source.member) return stream;
  return decompress(open_member(std::move(stream), source), source.name);
}

std::size_t ByteStream::read(std::span<char> bytes) {
  const std::size_t held = ahead_.copy(bytes.data(), bytes.size());
  ahead_.erase(0, held);
  return held == bytes.size() ? held : held + produce(bytes.subspan(held));
}

std::string_view ByteStream::peek(std::size_t count) {
  if (const std::size_t held = ahead_.size(); held < count) {
    ahead_.resize(count);
    ahead_.resize(held + produce(std::span(ahead_).subspan(held)));
  }
  return std::string_view(ahead_).substr(0, count);
}

void ByteStream::drain(Count most_bytes) {
  std::string piece(std::size_t{1} << 16, '\0');
  for (Count done = 0; done < most_bytes && read(piece) > 0;) done += piece.size();
}

}  // namespace sixhop
