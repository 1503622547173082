#include "sixhop/io/save_graph.hpp"

#include <fmt/format.h>

#include "sixhop/io/formats/format.hpp"
#include "sixhop/io/hdf5/graph_store.hpp"
#include "sixhop/io/results/tables.hpp"
#include "sixhop/io/text/fields.hpp"
#include "sixhop/io/text/node_table.hpp"
#include "sixhop/io/writers/writers.hpp"

namespace sixhop {
namespace {

std::string extension(const Path& path) { return lower_case(path.extension().string()); }

Path node_table_beside(const Path& path) { return path.string() + ".nodes.tsv"; }

bool sixhop_wrote(const Path& path) {
  if (!is_regular_file(symlink_status(path))) return false;
  if (is_hdf5(path)) {
    return inspect_hdf5(path).attributes.value("format", Json()) == graph_store_format.name;
  }
  const std::string head = read_text(path, 80);
  return head.starts_with(edge_list_mark) || head.starts_with(node_table_mark) ||
         head.contains(writer_mark);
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

/// Under numbers from 1, a node's id is one more attribute.
Table attribute_table(const Graph& graph, bool renumbered) {
  Table table = id_table(graph);
  if (renumbered) {
    table.columns[0].name = "id";
    table.columns.insert(table.columns.begin(),
                         Column("node", [first = graph.indices().begin](std::size_t row) {
                           return first + row + 1;
                         }));
  }
  for (const Attribute& attribute : graph.attributes())
    table.columns.push_back(attribute_column(attribute));
  return table;
}

bool is_numbered_from_one(const Graph& graph) {
  return graph.ids().kind() == IdKind::numbers &&
         graph.ids_of({0, graph.node_count() - 1}) ==
             std::vector<std::string>{"1", std::to_string(graph.node_count())};
}

void write_text_format(const Graph& graph, SavedFormat format, const Path& draft,
                       const Path& path) {
  SharedText file(graph.comm(), draft, path);
  if (format == SavedFormat::edge_list)
    write_edge_list(graph, file, extension(path) == ".csv" ? ',' : '\t');
  if (format == SavedFormat::matrix_market) write_matrix_market(graph, file);
  if (format == SavedFormat::metis) write_metis(graph, file);
  if (format == SavedFormat::graphml) write_graphml(graph, file);
  file.sync();
}

bool holds_everything(SavedFormat format) {
  return format == SavedFormat::store || format == SavedFormat::graphml;
}

}  // namespace

SavedFormat saved_format(const Path& path) {
  const std::string suffix = extension(path);
  if (suffix == ".h5" || suffix == ".hdf5") return SavedFormat::store;
  if (suffix == ".mtx") return SavedFormat::matrix_market;
  if (suffix == ".graph" || suffix == ".metis") return SavedFormat::metis;
  if (suffix == ".graphml") return SavedFormat::graphml;
  constexpr std::array others{".gz",   ".zst", ".xz",   ".bz2",     ".zip",    ".tar", ".tgz",
                              ".gml",  ".net", ".gexf", ".json",    ".gr",     ".dot", ".xml",
                              ".xlsx", ".bin", ".adj",  ".adjlist", ".parquet"};
  if (path.has_filename() && path != "-" && std::ranges::count(others, suffix) == 0)
    return SavedFormat::edge_list;
  throw bad_input(
      "cannot write {}: name a graph store (.h5), an edge list (.tsv, .csv, .txt), or a .mtx, "
      ".metis or .graphml file",
      path.string());
}

void require_savable(const Comm& comm, const Path& path, const SaveOptions& options) {
  const SavedFormat format = saved_format(path);
  comm.on_root([&] {
    require_replaceable(path, options);
    if (!holds_everything(format)) require_replaceable(node_table_beside(path), options);
  });
}

std::optional<Remainder> save_graph(const Graph& graph, const Path& path,
                                    const SaveOptions& options) {
  const Comm& comm = graph.comm();
  const SavedFormat format = saved_format(path);
  const Draft draft(comm, path);
  require_savable(comm, path, options);
  if (format == SavedFormat::store) {
    write_graph_store(graph, draft.path(), path);
  } else {
    write_text_format(graph, format, draft.path(), path);
  }
  if (holds_everything(format)) {
    draft.finish();
    return std::nullopt;
  }
  const bool renumbered = format != SavedFormat::edge_list && !is_numbered_from_one(graph);
  std::vector<std::string_view> lost;
  if (renumbered) lost.emplace_back("ids");
  if (format == SavedFormat::edge_list && graph.facts().isolated > 0)
    lost.emplace_back("isolated nodes");
  if (!graph.attributes().empty()) lost.emplace_back("attributes");
  const Path nodes = node_table_beside(path);
  if (lost.empty()) {
    comm.on_root([&] { discard(nodes); });
    draft.finish();
    return std::nullopt;
  }
  const Draft node_draft(comm, nodes);
  write_tsv(comm, attribute_table(graph, renumbered), node_draft.path(), nodes,
            fmt::format("{}\n", node_table_mark));
  node_draft.finish();
  draft.finish();
  return Remainder{nodes, fmt::format("{}", fmt::join(lost, " or "))};
}

}  // namespace sixhop
