#include "sixhop/io/text/lines.hpp"

#include <cstring>
#include <optional>

#include "sixhop/engine/buffer.hpp"
#include "sixhop/engine/text_list.hpp"
#include "sixhop/io/text/byte_stream.hpp"

namespace sixhop {
namespace {

using Parse = absl::FunctionRef<void(const LineBlock&)>;

LineFault line_too_long(std::size_t file, Count offset) {
  return {file, offset,
          fmt::format("the line is longer than the limit of {} bytes", max_line_bytes)};
}

void parse_block(std::size_t file, Count offset, std::span<char> text, Parse parse) {
  if (!text.empty()) parse({file, offset, text});
}

/// The lines of a plain file that start in a run of its bytes.
struct Stretch {
  std::size_t file;
  Range bytes;
};

class StretchReader {
 public:
  void read(const std::vector<TextFile>& files, const Stretch& stretch, Parse parse) {
    const TextFile& source = files[stretch.file];
    if (!file_ || open_ != stretch.file) file_ = File::open(source.path);
    open_ = stretch.file;
    // The byte before tells whether a line starts here.
    const bool first = stretch.bytes.begin == source.first_byte;
    const Count start = stretch.bytes.begin - (first ? 0 : 1);
    const std::size_t own = stretch.bytes.end - start;
    for (const std::size_t extra : {std::size_t{1024}, max_line_bytes}) {
      const std::size_t size = std::min<Count>(own + extra, source.size - start);
      text_.fit(size + 1 + LineBlock::slack);
      char* const text = text_.data();
      if (file_->read(start, std::as_writable_bytes(std::span(text, size))) != size) {
        throw failure("{}: the file shrank while it was being read", source.path.string());
      }
      text[size] = '\n';
      char* const begin = first ? text : std::find_if(text, text + own, ends_line) + 1;
      if (begin >= text + own) return;
      char* const last = std::find_if(text + own - 1, text + size, ends_line);
      if (last == text + size && start + size < source.size) continue;
      parse_block(stretch.file, start + static_cast<Count>(begin - text), {begin, last + 1}, parse);
      return;
    }
    throw line_too_long(stretch.file, stretch.bytes.end - 1);
  }

 private:
  std::optional<File> file_;
  std::size_t open_ = 0;
  Buffer<char> text_;
};

/// A block that travels: where it came from, its text, and slack.
struct Parcel {
  struct Origin {
    std::size_t file;
    Count offset;
  };

  static void parse(std::span<char> bytes, Parse parse) {
    Origin origin{};
    std::memcpy(&origin, bytes.data(), sizeof(origin));
    parse_block(origin.file, origin.offset,
                bytes.subspan(sizeof(origin), bytes.size() - sizeof(origin) - LineBlock::slack),
                parse);
  }
};

/// Cuts some compressed files, one after another, into blocks.
class Inflater {
 public:
  Inflater(const std::vector<TextFile>& files, std::vector<std::size_t> mine,
           std::size_t block_bytes)
      : files_(&files), mine_(std::move(mine)), block_bytes_(block_bytes) {}

  [[nodiscard]] Count consumed() const { return finished_ + (stream_ ? stream_->consumed() : 0); }

  std::vector<std::string> next_blocks(std::size_t most) {
    std::vector<std::string> blocks;
    while (blocks.size() < most && next_ < mine_.size()) blocks.push_back(next_block());
    return blocks;
  }

 private:
  std::string next_block() {
    const std::size_t number = mine_[next_];
    const TextFile& file = (*files_)[number];
    if (!stream_) {
      stream_ = ByteStream::open(file.path);
      std::string heading(file.first_byte, '\0');
      offset_ = stream_->read(heading);
    }
    const auto origin =
        std::bit_cast<std::array<char, sizeof(Parcel::Origin)>>(Parcel::Origin{number, offset_});
    std::string block;
    block.reserve(origin.size() + rest_.size() + block_bytes_ + 1 + LineBlock::slack);
    block.append(origin.begin(), origin.end()).append(rest_);
    const std::size_t filled = block.size();
    block.resize(filled + block_bytes_);
    const std::size_t got = stream_->read(std::span(block).subspan(filled));
    block.resize(filled + got);
    if (got < block_bytes_) {
      block += '\n';
      stream_.reset();
      finished_ += file.size;
      ++next_;
    }
    const auto end = std::find_if(block.rbegin(), block.rend() - origin.size(), ends_line).base();
    rest_.assign(end, block.end());
    block.erase(end, block.end());
    offset_ += block.size() - origin.size();
    if (rest_.size() > max_line_bytes) throw line_too_long(number, offset_);
    return block.append(LineBlock::slack, '\0');
  }

  const std::vector<TextFile>* files_;
  std::vector<std::size_t> mine_;
  std::size_t block_bytes_;
  std::size_t next_ = 0;
  std::unique_ptr<ByteStream> stream_;
  std::string rest_;  ///< the start of a line whose end is yet to come
  Count offset_ = 0;
  Count finished_ = 0;
};

std::vector<std::string> deal_out(const Comm& comm, std::vector<std::string> blocks) {
  std::vector<TextList> hands(comm.size());
  for (std::size_t rank = 0; rank < comm.size(); ++rank) {
    const Range hand = even_part(blocks.size(), rank, comm.size());
    for (std::size_t at = hand.begin; at < hand.end; ++at) hands[rank].push_back(blocks[at]);
  }
  blocks.clear();
  for (const TextList& hand : TextList::all_to_all(comm, std::move(hands))) {
    for (std::size_t at = 0; at < hand.size(); ++at) blocks.emplace_back(hand[at]);
  }
  return blocks;
}

// Ranks take each round's blocks in order and agree after it, so a bad line stops the job at once,
// and the one reported is the first on any rank count.
void scan_plain(const Comm& comm, const std::vector<TextFile>& files, std::size_t block_bytes,
                Parse parse, absl::FunctionRef<void(Count)> after_round) {
  const std::size_t round_blocks = 256 * comm.sum(thread_count());
  PerThread<StretchReader> readers;
  std::vector<Stretch> round;
  Count done = 0;
  const auto run_round = [&] {
    const Range mine = even_part(round.size(), comm.rank(), comm.size());
    parallel_tasks(mine.size(), [&](std::size_t at) {
      readers.mine().read(files, round[mine.begin + at], parse);
    });
    round.clear();
    after_round(done);
  };
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (files[file].compressed) continue;
    for (Count at = files[file].first_byte; at < files[file].size; at += block_bytes) {
      round.push_back({file, {at, std::min(at + block_bytes, files[file].size)}});
      done += round.back().bytes.size();
      if (round.size() == round_blocks) run_round();
    }
  }
  if (!round.empty()) run_round();
}

void scan_compressed(const Comm& comm, const std::vector<TextFile>& files, std::size_t block_bytes,
                     Parse parse, absl::FunctionRef<void(Count)> after_round) {
  std::vector<std::size_t> mine;
  std::size_t streams = 0;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (files[file].compressed && streams++ % comm.size() == comm.rank()) mine.push_back(file);
  }
  Inflater inflater(files, std::move(mine), block_bytes);
  const std::size_t round_blocks = std::clamp<std::size_t>(comm.size(), 32, 128);
  std::vector<std::string> blocks = inflater.next_blocks(2);
  while (comm.any(!blocks.empty())) {
    if (streams < comm.size()) blocks = deal_out(comm, std::move(blocks));
    const Count consumed = inflater.consumed();
    std::vector<std::string> next;
    parallel_tasks(blocks.size() + 1, [&](std::size_t task) {
      if (task == 0) {
        next = inflater.next_blocks(round_blocks);
      } else {
        Parcel::parse(blocks[task - 1], parse);
      }
    });
    blocks = std::move(next);
    after_round(comm.sum(consumed));
  }
}

}  // namespace

Error line_error(const Path& path, Count offset, std::string_view cause) {
  const std::unique_ptr<ByteStream> stream = ByteStream::open(path);
  std::string text(std::size_t{1} << 18, '\0');
  Count line = 1;
  char previous = 0;
  while (offset > 0) {
    const std::size_t got = stream->read({text.data(), std::min<Count>(offset, text.size())});
    if (got == 0) break;
    line += text[0] == '\r' || (text[0] == '\n' && previous != '\r') ? 1U : 0U;
    for (std::size_t at = 1; at < got; ++at) {
      line += Count{text[at] == '\r'} | (Count{text[at] == '\n'} & Count{text[at - 1] != '\r'});
    }
    previous = text[got - 1];
    offset -= got;
  }
  // Damage shows as bad lines before the checksum is reached. If that is near, let it speak.
  for (int piece = 0; stream->compressed() && piece < 1024 && stream->read(text) > 0;) ++piece;
  return bad_input("{}:{}: {}", path.string(), line, cause);
}

void scan_lines(const Runtime& runtime, const std::vector<TextFile>& files,
                const ScanOptions& options, Parse parse) {
  double total = 0;
  double plain = 0;
  for (const TextFile& file : files) {
    total += static_cast<double>(file.size);
    if (!file.compressed) plain += static_cast<double>(file.size);
  }
  const auto report = [&](double bytes) {
    runtime.comm.barrier();
    runtime.progress("reading", bytes / total);
    if (options.after_round) options.after_round(bytes / total);
  };
  try {
    scan_plain(runtime.comm, files, options.block_bytes, parse,
               [&](Count bytes) { report(static_cast<double>(bytes)); });
    scan_compressed(runtime.comm, files, options.block_bytes, parse,
                    [&](Count bytes) { report(plain + static_cast<double>(bytes)); });
  } catch (const LineFault& fault) {
    throw line_error(files[fault.file].path, fault.offset, fault.what());
  }
}

}  // namespace sixhop
