#include "sixhop/io/text/line_blocks.hpp"

#include <cstring>

namespace sixhop {
namespace {

struct ParcelOrigin {
  std::size_t file;
  Count offset;
};

/// What follows the line end at `end`.
char* past_line_end(char* end) { return end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1); }

}  // namespace

LineBlock StretchReader::read(const std::vector<TextFile>& files, std::size_t file, Range bytes,
                              std::size_t longest_line) {
  const TextFile& text_file = files[file];
  if (!file_ || open_ != file) file_ = File::open(text_file.source.path);
  open_ = file;
  // The byte before tells whether a line starts here.
  const bool first = bytes.begin == text_file.first_byte;
  const Count start = bytes.begin - (first ? 0 : 1);
  const std::size_t own = bytes.end - start;
  for (std::size_t extra = 1024;; extra = std::min(8 * extra, longest_line)) {
    const std::size_t size = std::min<Count>(own + extra, text_file.size - start);
    text_.fit(size + 1 + LineBlock::slack);
    char* const text = text_.data();
    if (file_->read(start, std::as_writable_bytes(std::span(text, size))) != size) {
      throw failure("{}: the file shrank while it was being read", text_file.source.name);
    }
    text[size] = '\n';
    char* const begin = first ? text : past_line_end(std::find_if(text, text + own, ends_line));
    if (begin >= text + own) return {};
    char* const last = std::find_if(text + own - 1, text + size, ends_line);
    if (last + 1 < text + size || start + size == text_file.size) {
      return {file, start + static_cast<Count>(begin - text), {begin, past_line_end(last)}};
    }
    if (extra >= longest_line) throw LineFault(file, bytes.end - 1, line_too_long(longest_line));
  }
}

std::vector<std::string> Unpacker::next_parcels(std::size_t most) {
  std::vector<std::string> parcels;
  while (parcels.size() < most && next_ < queue_.size()) parcels.push_back(next_parcel());
  return parcels;
}

std::string Unpacker::next_parcel() {
  const std::size_t number = queue_[next_];
  const TextFile& file = (*files_)[number];
  if (!stream_) {
    stream_ = ByteStream::open(file.source);
    std::string heading(file.first_byte, '\0');
    offset_ = stream_->read(heading);
  }
  const auto origin =
      std::bit_cast<std::array<char, sizeof(ParcelOrigin)>>(ParcelOrigin{number, offset_});
  const std::size_t piece_bytes = options_->block_bytes;
  std::string parcel;
  parcel.reserve(origin.size() + rest_.size() + piece_bytes + 2 + LineBlock::slack);
  parcel.append(origin.begin(), origin.end()).append(rest_);
  std::size_t end = 0;
  while (end == 0) {
    const std::size_t filled = parcel.size();
    if (filled - origin.size() > options_->longest_line)
      throw LineFault(number, offset_, line_too_long(options_->longest_line));
    parcel.resize(filled + piece_bytes);
    parcel.resize(filled + stream_->read(std::span(parcel).subspan(filled)));
    if (parcel.size() < filled + piece_bytes) {
      if (parcel.size() > origin.size() && !ends_line(parcel.back())) parcel += '\n';
      end = parcel.size();
      stream_.reset();
      finished_ += file.size;
      ++next_;
      break;
    }
    if (parcel.back() == '\r' && stream_->peek(1) == "\n") {
      parcel += '\n';
      stream_->read({&parcel.back(), 1});
    }
    const std::size_t last = std::string_view(parcel).substr(filled).find_last_of("\r\n");
    if (last != std::string_view::npos) end = filled + last + 1;
  }
  rest_ = parcel.substr(end);
  parcel.resize(end);
  offset_ += end - origin.size();
  parcel.append(LineBlock::slack, '\0');
  return parcel;
}

LineBlock Unpacker::block_in(std::span<char> parcel) {
  ParcelOrigin origin{};
  std::memcpy(&origin, parcel.data(), sizeof(origin));
  return {origin.file, origin.offset,
          parcel.subspan(sizeof(origin), parcel.size() - sizeof(origin) - LineBlock::slack)};
}

}  // namespace sixhop
