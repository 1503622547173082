// A libFuzzer target for the reader that SIXHOP_FUZZ names: a --format, "events" or "nodes". The
// last byte of an input picks the options. docs/building.md says how to run it.
#include <absl/strings/str_split.h>
#include <unistd.h>

#include <fstream>

#include "sixhop/engine/host.hpp"
#include "sixhop/engine/memory.hpp"
#include "sixhop/io/load_graph.hpp"

namespace sixhop {
namespace {

class Folder {
 public:
  Folder() { make_directory(path_); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { discard(path_); }

  [[nodiscard]] Path file(const std::string& name, std::string_view bytes) const {
    discard(path_ / name);
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  Path path_ = std::filesystem::temp_directory_path() / fmt::format("sixhop-fuzz-{}", getpid());
};

LoadOptions options_for(const std::string& reader, unsigned char choice) {
  const auto has = [&](int bit) { return (choice >> bit & 1) != 0; };
  LoadOptions options{
      .keep_own_weights = has(0), .allow_negative_weights = has(1), .project = has(2) && has(3)};
  if (has(4)) options.block_bytes = 29;
  if (has(5)) options.direction = has(6) ? Direction::directed : Direction::undirected;
  if (reader == "events") {
    options.events = {.time = "3", .since = has(6) ? "2020-01-01" : "5", .totals = {"4"}};
    if (has(7)) options.events.half_life_s = 100;
  } else if (reader != "nodes" && (reader != "edges" || has(7))) {
    options.format = reader;
  }
  return options;
}

/// An input for a set of files has them one after another, with "====" between.
Path write_files(const std::string& reader, const std::string& text, LoadOptions& options) {
  static const Folder folder;
  std::vector<std::string> parts = absl::StrSplit(text, absl::MaxSplits("====", 2));
  const std::size_t count = parts.size();
  parts.resize(3);
  if (reader == "nodes") {
    options.nodes = folder.file("nodes", text);
    return folder.file("g", "1,2\n2,a\n");
  }
  if (reader == "graphalytics") {
    static_cast<void>(folder.file("g.properties", parts[0]));
    static_cast<void>(folder.file("g.v", parts[1]));
    return folder.file("g.e", parts[2]);
  }
  if (reader != "webgraph") return folder.file("g", text);
  static_cast<void>(folder.file("g.properties", "graphclass=BVGraph\n" + parts[0]));
  if (const Path offsets = folder.file("g.offsets", parts[2]); count < 3) discard(offsets);
  return folder.file("g.graph", parts[1]);
}

void read_graph(const std::string& bytes) {
  static const MpiSession session;
  static const Comm comm;
  static const char* const setting = std::getenv("SIXHOP_FUZZ");
  const std::string reader = setting != nullptr ? setting : "edges";
  set_thread_count(1);
  set_memory_budget(resident_bytes() + (Count{32} << 20));
  LoadOptions options = options_for(reader, static_cast<unsigned char>(bytes.back()));
  const Path path = write_files(reader, bytes.substr(0, bytes.size() - 1), options);
  Runtime runtime(comm);
  try {
    const Graph graph = load_graph(runtime, {path}, options);
    const GraphFacts& facts = graph.facts();
    if (facts.records != facts.edges + facts.repeats_merged + facts.reverse_listings ||
        facts.repeats_merged > facts.records) {
      std::abort();
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): any other exception is a finding
  }
}

}  // namespace
}  // namespace sixhop

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  if (size > 0) sixhop::read_graph({bytes, size});
  return 0;
}
