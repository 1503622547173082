#include "sixhop/io/text/lines.hpp"

#include "sixhop/engine/text_list.hpp"
#include "sixhop/io/text/line_blocks.hpp"

namespace sixhop {
namespace {

std::vector<std::string> deal_out(const Comm& comm, std::vector<std::string> parcels) {
  std::vector<TextList> hands(comm.size());
  for (std::size_t rank = 0; rank < comm.size(); ++rank) {
    const Range hand = even_part(parcels.size(), rank, comm.size());
    for (std::size_t at = hand.begin; at < hand.end; ++at) hands[rank].push_back(parcels[at]);
  }
  parcels.clear();
  for (const TextList& hand : TextList::all_to_all(comm, std::move(hands))) {
    for (std::size_t at = 0; at < hand.size(); ++at) parcels.emplace_back(hand[at]);
  }
  return parcels;
}

// Ranks take each round's blocks in order and agree after it, so a bad line stops the job at once,
// and the one reported is the first on any rank count.
class LineScan {
 public:
  LineScan(const Runtime& runtime, const std::vector<TextFile>& files, const ScanOptions& options,
           absl::FunctionRef<void(const LineBlock&)> parse)
      : runtime_(&runtime), files_(&files), options_(&options), parse_(parse) {
    for (const TextFile& file : files) total_bytes_ += file.size;
  }

  LineContext run() {
    scan_plain();
    scan_packed();
    return context_;
  }

 private:
  struct Stretch {
    std::size_t file;
    Range bytes;
  };

  void scan_plain() {
    const Comm& comm = runtime_->comm;
    const std::size_t round_blocks = 256 * comm.sum(thread_count());
    PerThread<StretchReader> readers;
    std::vector<Stretch> round;
    const auto run_round = [&] {
      const Range mine = even_part(round.size(), comm.rank(), comm.size());
      parse_round(mine.size(), [&](std::size_t at) {
        const auto& [file, bytes] = round[mine.begin + at];
        return readers.mine().read(*files_, file, bytes, options_->longest_line);
      });
      round.clear();
      report(plain_bytes_);
    };
    for (std::size_t number = 0; number < files_->size(); ++number) {
      const TextFile& file = (*files_)[number];
      for (Count at = file.first_byte; !file.packed && at < file.size;
           at += options_->block_bytes) {
        round.push_back({number, {at, std::min(at + options_->block_bytes, file.size)}});
        plain_bytes_ += round.back().bytes.size();
        if (round.size() == round_blocks) run_round();
      }
    }
    if (!round.empty()) run_round();
  }

  void scan_packed() {
    const Comm& comm = runtime_->comm;
    std::vector<Unpacker> unpackers;
    std::size_t streams = 0;
    for (std::size_t file = 0; file < files_->size(); ++file) {
      if (!(*files_)[file].packed || streams++ % comm.size() != comm.rank()) continue;
      const std::size_t thread = (streams - 1) / comm.size() % thread_count();
      if (thread == unpackers.size()) unpackers.emplace_back(*files_, *options_);
      unpackers[thread].add_file(file);
    }
    // A short first round lets parsing start, and a bad file fail, early.
    std::size_t round_blocks = 2;
    std::vector<std::string> parcels;
    for (bool more = streams > 0; more; more = comm.any(!parcels.empty())) {
      if (streams < comm.size()) parcels = deal_out(comm, std::move(parcels));
      Count consumed = 0;
      for (const Unpacker& unpacker : unpackers) consumed += unpacker.consumed();
      std::vector<std::vector<std::string>> next(unpackers.size());
      parse_round(
          parcels.size(), [&](std::size_t at) { return Unpacker::block_in(parcels[at]); },
          unpackers.size(),
          [&](std::size_t at) { next[at] = unpackers[at].next_parcels(round_blocks); });
      parcels.clear();
      for (std::vector<std::string>& some : next)
        std::ranges::move(some, std::back_inserter(parcels));
      round_blocks = std::clamp<std::size_t>(comm.size(), 32, 128);
      if (consumed = comm.sum(consumed); consumed > 0) report(plain_bytes_ + consumed);
    }
  }

  /// Parses this rank's `blocks`, while the first threads do `chores`.
  void parse_round(
      std::size_t blocks, absl::FunctionRef<LineBlock(std::size_t)> block_at,
      std::size_t chores = 0, absl::FunctionRef<void(std::size_t)> chore = [](std::size_t) {}) {
    const std::vector<LineContext> contexts = survey(blocks, block_at);
    parallel_tasks(chores + blocks, [&](std::size_t task) {
      if (task < chores) return chore(task);
      LineBlock block = block_at(task - chores);
      block.before = contexts[task - chores];
      if (!block.text.empty()) parse_(block);
    });
  }

  std::vector<LineContext> survey(std::size_t blocks,
                                  absl::FunctionRef<LineBlock(std::size_t)> block_at) {
    std::vector<LineContext> contexts(blocks);
    if (!options_->survey) return contexts;
    parallel_tasks(blocks, [&](std::size_t at) { contexts[at] = options_->survey(block_at(at)); });
    LineContext mine;
    for (const LineContext& context : contexts) mine += context;
    const std::vector<LineContext> ranks = runtime_->comm.all_gather(mine);
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
      if (rank != runtime_->comm.rank()) {
        context_ += ranks[rank];
        continue;
      }
      for (LineContext& context : contexts) context_ += std::exchange(context, context_);
    }
    return contexts;
  }

  void report(Count bytes) const {
    const double done = static_cast<double>(bytes) / static_cast<double>(total_bytes_);
    runtime_->comm.barrier();
    runtime_->progress("reading", done);
    if (options_->after_round) options_->after_round(done);
  }

  const Runtime* runtime_;
  const std::vector<TextFile>* files_;
  const ScanOptions* options_;
  absl::FunctionRef<void(const LineBlock&)> parse_;
  Count total_bytes_ = 0;
  Count plain_bytes_ = 0;
  LineContext context_;
};

}  // namespace

std::string line_too_long(std::size_t limit) {
  return fmt::format("the line is longer than the limit of {} bytes", limit);
}

Error line_error(const Source& source, Count offset, std::string_view cause) {
  const std::unique_ptr<ByteStream> stream = ByteStream::open(source);
  std::string text(std::min<Count>(offset, Count{1} << 18), '\0');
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
  if (stream->packed()) stream->drain(Count{1} << 26);
  return bad_input("{}:{}: {}", source.name, line, cause);
}

LineContext scan_lines(const Runtime& runtime, const std::vector<TextFile>& files,
                       const ScanOptions& options,
                       absl::FunctionRef<void(const LineBlock&)> parse) try {
  return LineScan(runtime, files, options, parse).run();
} catch (const LineFault& fault) {
  throw line_error(files[fault.file].source, fault.offset, fault.what());
}

}  // namespace sixhop
