// WebGraph's BV format (Boldi and Vigna 2004). A node's list is blocks copied from a list just
// before it, then runs of consecutive nodes, then the gaps between the rest.
#include <absl/strings/str_split.h>

#include "sixhop/engine/build_graph.hpp"
#include "sixhop/io/formats/bit_reader.hpp"
#include "sixhop/io/formats/intake.hpp"
#include "sixhop/io/formats/properties.hpp"
#include "sixhop/io/source/byte_stream.hpp"

namespace sixhop {
namespace {

using Code = BitReader::Code;

struct BvLayout {
  explicit BvLayout(const Properties& properties)
      : nodes(properties.number("nodes")),
        arcs(properties.number("arcs")),
        window(properties.number("windowsize")),
        longest_chain(std::min<Count>(properties.number("maxrefcount", nodes), max_nodes)),
        shortest_run(properties.number("minintervallength")),
        zeta_k(properties.number("zetak", 3)) {
    const bool is_known = properties.text("graphclass").value_or("").ends_with("BVGraph") &&
                          properties.text("endianness").value_or("big") == "big" &&
                          properties.number("version", 0) == 0;
    if (!is_known)
      throw bad_input("{}: sixhop reads only big-endian BVGraph files of version 0",
                      properties.name());
    if (nodes == 0 || nodes > max_nodes || window > 1 << 16 || zeta_k - 1 > 15 ||
        shortest_run > max_nodes) {
      throw bad_input("{}: expected 1 to {} nodes, a window up to 65536 and a zetak up to 16",
                      properties.name(), max_nodes);
    }
    const std::string flags = properties.text("compressionflags").value_or("");
    for (const absl::string_view flag :
         absl::StrSplit(flags, absl::ByAnyChar("| "), absl::SkipEmpty())) {
      if (!choose_code(std::string(flag)))
        throw bad_input("{}: sixhop does not read {}", properties.name(),
                        in_quotes(std::string(flag)));
    }
  }

  bool choose_code(const std::string& flag) {
    const std::array<std::pair<const char*, Code*>, 6> parts{{{"OUTDEGREES_", &degrees},
                                                              {"REFERENCES_", &references},
                                                              {"BLOCK_COUNT_", &block_counts},
                                                              {"BLOCKS_", &blocks},
                                                              {"RESIDUALS_", &residuals},
                                                              {"OFFSETS_", &offsets}}};
    constexpr std::array names{"UNARY", "GAMMA", "DELTA", "ZETA"};
    for (const auto& [part, code] : parts) {
      for (std::size_t at = 0; at < names.size(); ++at) {
        if (flag != std::string(part) + names.at(at)) continue;
        *code = static_cast<Code>(at);
        return true;
      }
    }
    return false;
  }

  Count nodes;
  Count arcs;
  Count window;
  Count longest_chain;  ///< of lists that each copy from the one before
  Count shortest_run;
  Count zeta_k;
  Code degrees = Code::gamma;
  Code references = Code::unary;
  Code block_counts = Code::gamma;
  Code blocks = Code::gamma;
  Code residuals = Code::zeta;
  Code offsets = Code::gamma;
};

/// Decodes lists in order, from any node on.
class BvDecoder {
 public:
  struct List {
    Count degree = 0;
    std::vector<std::uint32_t> targets;
    /// Not if it copies from a list before the start.
    bool is_known = false;
  };

  BvDecoder(const Source& source, const BvLayout& layout)
      : bits(source, layout.zeta_k), layout_(&layout), recent_(layout.window + 1) {}

  /// Notes a node's degree, which is all that it takes to step over the lists that copy from it.
  void prime(Count node, Count offset) {
    bits.seek(offset);
    slot(node) = {.degree = bits.read(layout_->degrees)};
  }

  /// Reads the list at the current position. Unless `wanted`, it only steps over it.
  const List& next(Count node, bool wanted) {
    List& list = slot(node);
    list.degree = left_ = bits.read(layout_->degrees);
    list.targets.clear();
    list.is_known = wanted;

    if (left_ > std::min(layout_->nodes, layout_->arcs))
      throw bits.damaged("a degree is too large");
    if (left_ > 0 && layout_->window > 0) copy_blocks(node, list);
    cuts_[0] = list.targets.size();
    if (left_ > 0 && layout_->shortest_run > 0) read_runs(node, list);
    cuts_[1] = list.targets.size();
    for (Count target = 0, at = 0; at < left_; ++at) {
      const Count gap = bits.read(layout_->residuals);
      target = at == 0 ? beside(node, gap) : target + gap + 1;
      if (target >= layout_->nodes) throw bits.damaged("an arc leaves the graph");
      if (list.is_known) list.targets.push_back(static_cast<std::uint32_t>(target));
    }
    if (list.is_known) merge_parts(list.targets);
    return list;
  }

  BitReader bits;

 private:
  List& slot(Count node) { return recent_[node % recent_.size()]; }

  /// Signed gaps are folded into whole numbers. Wraps round to a large number below node 0.
  static Count beside(Count node, Count gap) {
    return gap % 2 == 0 ? node + gap / 2 : node - gap / 2 - 1;
  }

  void account_for(Count targets) {
    if (targets > left_) throw bits.damaged("a list is longer than its degree");
    left_ -= targets;
  }

  void copy_blocks(Count node, List& list) {
    const Count back = bits.read(layout_->references);
    if (back == 0) return;
    if (back > std::min(node, layout_->window))
      throw bits.damaged("a list copies from too far back");
    const List& model = slot(node - back);
    list.is_known &= model.is_known;
    // Blocks are copied and skipped in turn, and the last reaches to the end.
    const Count blocks = bits.read(layout_->block_counts);
    for (Count block = 0, done = 0; block <= blocks; ++block) {
      const Count size =
          block == blocks ? model.degree - done : bits.read(layout_->blocks) + (block > 0 ? 1 : 0);
      if (size > model.degree - done) throw bits.damaged("a block is longer than its list");
      if (block % 2 == 0) {
        account_for(size);
        if (list.is_known) {
          const std::uint32_t* const first = model.targets.data() + done;
          list.targets.insert(list.targets.end(), first, first + size);
        }
      }
      done += size;
    }
  }

  void read_runs(Count node, List& list) {
    const Count runs = bits.read(Code::gamma);
    for (Count run = 0, end = 0; run < runs; ++run) {
      const Count gap = bits.read(Code::gamma);
      const Count first = run == 0 ? beside(node, gap) : end + gap + 1;
      const Count size = bits.read(Code::gamma) + layout_->shortest_run;
      account_for(size);
      end = first + size;
      if (first >= layout_->nodes || end > layout_->nodes)
        throw bits.damaged("an arc leaves the graph");
      for (Count target = first; list.is_known && target < end; ++target)
        list.targets.push_back(static_cast<std::uint32_t>(target));
    }
  }

  void merge_parts(std::vector<std::uint32_t>& targets) {
    for (const auto& [cut, end] :
         {std::pair(cuts_[0], cuts_[1]), std::pair(cuts_[1], targets.size())}) {
      if (cut == 0 || cut == end || targets[cut - 1] < targets[cut]) continue;
      merged_.resize(end);
      const std::uint32_t* const first = targets.data();
      std::merge(first, first + cut, first + cut, first + end, merged_.data());
      std::ranges::copy(merged_, targets.begin());
    }
  }

  const BvLayout* layout_;
  std::vector<List> recent_;
  Count left_ = 0;  ///< targets of the current list that are still to come
  std::array<std::size_t, 2> cuts_{};
  std::vector<std::uint32_t> merged_;
};

/// Where the lists of `nodes` start, and where the last of them ends.
std::vector<Count> find_offsets(const Intake& intake, const BvLayout& layout, Range nodes) {
  std::vector<Count> offsets;
  offsets.reserve(nodes.size() + 1);
  if (const Source* const file = intake.inputs.companion(".offsets");
      file != nullptr && !ByteStream::open(*file)->packed()) {
    BitReader gaps(*file, layout.zeta_k);
    for (Count node = 0, offset = 0; node <= nodes.end; ++node) {
      offset += gaps.read(layout.offsets);
      if (node >= nodes.begin) offsets.push_back(offset);
    }
    return offsets;
  }
  BvDecoder decoder(intake.source(), layout);
  for (Count node = 0; node <= nodes.end; ++node) {
    if (node >= nodes.begin) offsets.push_back(decoder.bits.position());
    if (node < nodes.end) decoder.next(node, false);
  }
  return offsets;
}

}  // namespace

void read_webgraph(Intake& intake) {
  const Comm& comm = intake.runtime.comm;
  const Source& source = intake.source();
  const Source* const properties = intake.inputs.companion(".properties");
  if (properties == nullptr)
    throw bad_input("{}: expected a .graph file with a .properties file beside it", source.name);
  if (ByteStream::open(source)->packed())
    throw bad_input("{}: a BV graph is read in parts, so unpack it first", source.name);
  const BvLayout layout(Properties(comm, *properties));
  if (layout.nodes > 8 * shared_file_size(comm, source.path))
    throw bad_input("{}: it is too short for {} nodes; it may be cut", source.name, layout.nodes);
  intake.start_with_own_weights(false);
  require_build_memory(comm, static_cast<double>(layout.arcs), static_cast<double>(layout.nodes),
                       {});
  intake.edges.declare_nodes(layout.nodes);
  intake.direction = Direction::directed;
  intake.runtime.progress("reading", std::nullopt);

  // A task starts far enough back to have every list that its own copy from.
  const Count lead = layout.window * layout.longest_chain;
  const auto before = [](Count node, Count steps) { return node - std::min(node, steps); };
  const Range mine = even_part(layout.nodes, comm.rank(), comm.size());
  const Count first = before(mine.begin, lead + layout.window);
  const std::vector<Count> offsets = find_offsets(intake, layout, {first, mine.end});
  std::atomic<Count> arcs = 0;
  const std::size_t grain =
      std::max(intake.options.block_bytes / 16, 8 * (lead + layout.window) + 1);
  parallel_ranges(mine.size(), grain, [&](Range part) {
    BvDecoder decoder(source, layout);
    EdgeList::Writer& writer = intake.edges.writer();
    const Count start = before(mine.begin + part.begin, lead);
    for (Count node = before(start, layout.window); node < start; ++node)
      decoder.prime(node, offsets[node - first]);
    decoder.bits.seek(offsets[start - first]);
    for (Count node = start, added = 0; node < mine.begin + part.end; ++node) {
      const BvDecoder::List& list = decoder.next(node, true);
      if (decoder.bits.position() != offsets[node + 1 - first] ||
          decoder.bits.position() > decoder.bits.size())
        throw decoder.bits.damaged("a list does not end where it should");
      if (node < mine.begin + part.begin) continue;
      if (!list.is_known) throw decoder.bits.damaged("copies chain further than maxrefcount");
      added += list.degree;
      if (added > layout.arcs) throw decoder.bits.damaged("it has too many arcs");
      for (const std::uint32_t target : list.targets) writer.add(node, target);
      if (node + 1 == mine.begin + part.end) arcs += added;
    }
  });
  intake.require_count(comm.sum(arcs.load()), layout.arcs, "arcs");
}

}  // namespace sixhop
