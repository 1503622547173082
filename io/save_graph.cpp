#include "sixhop/io/save_graph.hpp"

#include <absl/strings/ascii.h>

#include "sixhop/io/hdf5/graph_store.hpp"
#include "sixhop/io/results/tables.hpp"
#include "sixhop/io/text/edge_layout.hpp"
#include "sixhop/io/text/edge_list_writer.hpp"
#include "sixhop/io/text/node_table.hpp"

namespace sixhop {
namespace {

std::string extension(const Path& path) { return absl::AsciiStrToLower(path.extension().string()); }

Path node_table_beside(const Path& path) { return path.string() + ".nodes.tsv"; }

bool sixhop_wrote(const Path& path) {
  if (!is_regular_file(symlink_status(path))) return false;
  if (is_hdf5(path)) {
    return inspect_hdf5(path).attributes.value("format", Json()) == graph_store_format.name;
  }
  const std::string head = read_text(path, 64);
  return head.starts_with(edge_list_mark) || head.starts_with(node_table_mark);
}

void require_replaceable(const Path& path, const SaveOptions& options) {
  if (!exists(symlink_status(path))) return;
  for (const Path& input : options.inputs) {
    if (same_file(input, path))
      throw bad_input("{} is an input; choose another name", path.string());
  }
  if (!sixhop_wrote(path)) {
    throw bad_input("{} exists and sixhop did not write it; move it, or choose another name",
                    path.string());
  }
  if (!options.overwrite)
    throw bad_input("{} exists; give --overwrite to replace it", path.string());
}

/// A file that is being written under a hidden name, which only one job can hold.
class Draft {
 public:
  Draft(const Comm& comm, const Path& target) : comm_(&comm), target_(target) {
    const Path folder = absolute(target).parent_path();
    const std::string prefix = "." + target.filename().string() + ".sixhop-";
    lock_path_ = folder / (prefix + "lock");
    path_ = folder / (prefix + unique_word(comm));
    comm.on_root([&] {
      make_directory(folder);
      lock_ = File::update(lock_path_, target);
      if (!lock_->lock()) throw bad_input("another job is writing {}", target.string());
      for (const Path& left_over : std::filesystem::directory_iterator(folder)) {
        if (left_over != lock_path_ && left_over.filename().string().starts_with(prefix)) {
          discard(left_over);
        }
      }
      write_text(path_, "", target);
    });
    require_shared(comm, path_, target);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (!comm_->is_root()) return;
    discard(path_);
    discard(lock_path_);
  }

  [[nodiscard]] const Path& path() const { return path_; }
  void finish() const {
    comm_->on_root([&] { publish(path_, target_); });
  }

 private:
  const Comm* comm_;
  Path target_;
  Path path_;
  Path lock_path_;
  std::optional<File> lock_;
};

Table attribute_table(const Graph& graph) {
  std::vector<Column> columns;
  for (const Attribute& attribute : graph.attributes()) {
    columns.emplace_back(attribute.name,
                         [&attribute](std::size_t row) { return attribute.cells[row]; });
  }
  return node_table(graph, std::move(columns));
}

}  // namespace

bool names_graph_store(const Path& path) {
  return extension(path) == ".h5" || extension(path) == ".hdf5";
}

void require_savable(const Comm& comm, const Path& path, const SaveOptions& options) {
  constexpr std::array other_formats{".gz",    ".zst",     ".xz",     ".bz2",  ".zip",  ".tar",
                                     ".mtx",   ".gml",     ".net",    ".gexf", ".json", ".graph",
                                     ".gr",    ".graphml", ".dot",    ".xml",  ".xlsx", ".bin",
                                     ".metis", ".adj",     ".parquet"};
  if (!path.has_filename() || std::ranges::count(other_formats, extension(path)) > 0) {
    throw bad_input("cannot write {}: name a graph store (.h5) or an edge list (.tsv, .csv, .txt)",
                    path.string());
  }
  comm.on_root([&] {
    require_replaceable(path, options);
    if (!names_graph_store(path)) require_replaceable(node_table_beside(path), options);
  });
}

std::optional<Path> save_graph(const Graph& graph, const Path& path, const SaveOptions& options) {
  const Comm& comm = graph.comm();
  const Draft draft(comm, path);
  require_savable(comm, path, options);
  if (names_graph_store(path)) {
    write_graph_store(graph, draft.path(), path);
    draft.finish();
    return std::nullopt;
  }
  write_edge_list(graph, draft.path(), path, extension(path) == ".csv" ? ',' : '\t');
  const Path nodes = node_table_beside(path);
  const bool needs_nodes = graph.facts().isolated > 0 || !graph.attributes().empty();
  if (needs_nodes) {
    const Draft node_draft(comm, nodes);
    write_tsv(comm, attribute_table(graph), node_draft.path(), nodes,
              fmt::format("{}\n", node_table_mark));
    node_draft.finish();
  } else {
    comm.on_root([&] { discard(nodes); });
  }
  draft.finish();
  return needs_nodes ? std::optional(nodes) : std::nullopt;
}

}  // namespace sixhop
