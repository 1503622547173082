#include "sixhop/io/text/text_writer.hpp"

#include <atomic>
#include <charconv>
#include <cmath>
#include <numeric>

#include "sixhop/engine/memory.hpp"
#include "sixhop/engine/parallel.hpp"
#include "sixhop/engine/partition.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

using Formatter = absl::FunctionRef<void(std::size_t, TextBlock&)>;

constexpr std::size_t longest_number = 32;

void put(const File& file, Count offset, std::string_view text) {
  file.write(offset, text);
  file.start_sync(offset, text.size());
}

/// The first rank knows where its text goes, so it writes as it formats. Returns where it ended.
Count stream_blocks(const File& file, Count offset, std::size_t blocks, Formatter format) {
  std::vector<TextBlock> texts(4 * thread_count());
  std::vector<Count> offsets(texts.size());
  for (std::size_t first = 0; first < blocks; first += texts.size()) {
    const std::size_t count = std::min(texts.size(), blocks - first);
    parallel_tasks(count, [&](std::size_t at) {
      texts[at].clear();
      format(first + at, texts[at]);
    });
    for (std::size_t at = 0; at < count; ++at) {
      offsets[at] = std::exchange(offset, offset + texts[at].text().size());
    }
    parallel_tasks(count, [&](std::size_t at) { put(file, offsets[at], texts[at].text()); });
  }
  return offset;
}

/// Another rank must first measure its text. What it has no room to keep, it formats again.
class MeasuredBlocks {
 public:
  MeasuredBlocks(std::size_t blocks, Formatter format)
      : format_(format), kept_(blocks), offsets_(blocks + 1) {
    const Count room = std::min<Count>(spare_memory() / 4, Count{128} << 20);
    std::atomic<Count> measured = 0;
    parallel_tasks(blocks, [&](std::size_t block) {
      const std::string_view text = text_of(block);
      offsets_[block + 1] = text.size();
      if (measured.fetch_add(text.size()) + text.size() <= room) kept_[block] = text;
    });
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  }

  [[nodiscard]] Count bytes() const { return offsets_.back(); }

  void write(const File& file, Count offset) {
    parallel_tasks(kept_.size(), [&](std::size_t block) {
      put(file, offset + offsets_[block], kept_[block].empty() ? text_of(block) : kept_[block]);
    });
  }

 private:
  std::string_view text_of(std::size_t block) {
    TextBlock& text = scratch_.mine();
    text.clear();
    format_(block, text);
    return text.text();
  }

  Formatter format_;
  std::vector<std::string> kept_;
  std::vector<Count> offsets_;
  PerThread<TextBlock> scratch_;
};

}  // namespace

void TextBlock::add(std::uint64_t number) {
  char* const first = room(longest_number);
  size_ +=
      static_cast<std::size_t>(std::to_chars(first, first + longest_number, number).ptr - first);
}

void TextBlock::add(double number) {
  if (number >= 0 && number < 0x1p53 && number == std::floor(number)) {
    add(static_cast<std::uint64_t>(number));
    return;
  }
  char* const first = room(longest_number);
  size_ +=
      static_cast<std::size_t>(std::to_chars(first, first + longest_number, number).ptr - first);
}

void TextBlock::add_field(std::string_view text, char delimiter, bool starts_line) {
  thread_local std::string field;
  field.clear();
  append_field(field, text, delimiter, starts_line);
  add(field);
}

SharedText::SharedText(const Comm& comm, const Path& path, const Path& shown)
    : comm_(&comm), name_(shown.string()) {
  comm.on_root([&] { (file_ = File::update(path, shown))->resize(0); });
  if (!file_) file_ = File::update(path, shown);
}

void SharedText::append(std::string_view text) {
  if (comm_->is_root()) file_->write(size_, text);
  size_ += text.size();
}

void SharedText::append(std::size_t blocks, Formatter format) {
  const Comm& comm = *comm_;
  comm.together([&] {
    const Count streamed = comm.is_root() ? stream_blocks(*file_, size_, blocks, format) : 0;
    MeasuredBlocks measured(comm.is_root() ? 0 : blocks, format);
    const Partition parts = Partition::of_counts(comm, streamed + measured.bytes());
    measured.write(*file_, parts.range(comm.rank()).begin);
    size_ = parts.total();
  });
}

void SharedText::sync() {
  comm_->together([&] { file_->sync(); });
}

}  // namespace sixhop
