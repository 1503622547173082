#include "sixhop/io/results/corpus.hpp"

#include <absl/strings/ascii.h>

#include "sixhop/engine/id_list.hpp"
#include "sixhop/io/hdf5/shared_file.hpp"
#include "sixhop/io/text/text_writer.hpp"

namespace sixhop {
namespace {

void add_id(TextBlock& text, const IdList& ids, std::size_t at, bool escapes) {
  if (ids.kind == IdKind::numbers) return text.add(ids.numbers[at]);
  for (const char byte : ids.texts[at]) {
    if (!escapes || (byte != '%' && !absl::ascii_isspace(static_cast<unsigned char>(byte)))) {
      text.add(byte);
      continue;
    }
    for (const char letter : fmt::format("%{:02X}", static_cast<int>(byte))) text.add(letter);
  }
}

Count checksum_of_text(Count offset, std::string_view text) {
  return checksum(number_type<char>(), offset, std::as_bytes(std::span(text)));
}

}  // namespace

Corpus::Corpus(const Graph& graph, Path path) : graph_(&graph), path_(std::move(path)) {
  escapes_ =
      graph.comm().any(std::ranges::any_of(graph.ids().texts().bytes(), absl::ascii_isspace));
  if (escapes_)
    graph.runtime().note(
        "some ids have blanks, so in the paths a space is written as %20, and % as %25");
  graph.comm().on_root([&] {
    make_directory(path_.parent_path());
    static_cast<void>(File::update(path_));
  });
}

void Corpus::keep(Supersteps& steps) {
  steps.keep("corpus_bytes", bytes_);
  steps.keep("corpus_checksum", checksum_);
}

void Corpus::check_earlier_text() const {
  constexpr std::size_t piece = std::size_t{1} << 20;
  const Comm& comm = graph_->comm();
  const Range mine = even_part(bytes_, comm.rank(), comm.size());
  const File file = File::open(path_);
  const Count found =
      comm.sum(parallel_sum_tasks(divide_up(mine.size(), piece), [&](std::size_t task) {
        const Count offset = mine.begin + task * piece;
        std::string text(std::min(piece, mine.end - offset), '\0');
        text.resize(file.read(offset, std::as_writable_bytes(std::span(text))));
        return checksum_of_text(offset, text);
      }));
  if (found == checksum_) return;
  throw bad_input("{} is damaged or cut short; remove {} to start again", path_.string(),
                  path_.parent_path().string());
}

void Corpus::append(std::span<const std::uint32_t> paths, Count width) {
  const Comm& comm = graph_->comm();
  if (!std::exchange(checked_, true)) check_earlier_text();
  std::vector<std::uint32_t> indices(paths.size());
  std::ranges::replace_copy(paths, indices.begin(), no_node, 0);
  const IdList ids = fetch_ids(*graph_, indices);

  const std::size_t block_entries = divide_up(65536, width) * width;
  std::vector<TextBlock> texts(divide_up(paths.size(), block_entries));
  parallel_ranges(paths.size(), block_entries, [&](Range entries) {
    TextBlock text;
    for (std::size_t first = entries.begin; first < entries.end; first += width) {
      for (std::size_t at = first; at < first + width && paths[at] != no_node; ++at) {
        if (at > first) text.add(' ');
        add_id(text, ids, at, escapes_);
      }
      text.add('\n');
    }
    texts[entries.begin / block_entries] = std::move(text);
  });

  std::vector<Count> offsets{0};
  for (const TextBlock& text : texts) offsets.push_back(offsets.back() + text.text().size());
  const Partition parts = Partition::of_counts(comm, offsets.back());
  const Count first = bytes_ + parts.range(comm.rank()).begin;
  // What a killed run wrote past its checkpoint is written again, with the same bytes.
  const File file = File::update(path_);
  const Count added = parallel_sum_tasks(texts.size(), [&](std::size_t block) {
    file.write(first + offsets[block], texts[block].text());
    file.start_sync(first + offsets[block], texts[block].text().size());
    return checksum_of_text(first + offsets[block], texts[block].text());
  });
  file.sync();
  checksum_ += comm.sum(added);
  bytes_ += parts.total();
}

}  // namespace sixhop
