#include "sixhop/io/checkpoint/checkpoint_folder.hpp"

#include <absl/cleanup/cleanup.h>

#include <charconv>
#include <ranges>

#include "sixhop/io/hdf5/graph_store.hpp"

namespace sixhop {
namespace {

constexpr std::string_view state_prefix = "sixhop-state-";
constexpr std::string_view draft_prefix = "sixhop-draft-";
constexpr std::string_view growing_prefix = "sixhop-growing-";
constexpr std::string_view graph_name = "sixhop-graph.h5";

}  // namespace

CheckpointFolder::CheckpointFolder(Runtime& runtime, Path path, const std::vector<Path>& inputs)
    : runtime_(&runtime), path_(std::move(path)) {
  runtime.comm.on_root([&] {
    if (!exists(path_)) return;
    if (!is_directory(path_)) {
      throw bad_input("{} is in the way of the checkpoints; move it, or choose another -o",
                      path_.string());
    }
    for (const Path& file : std::filesystem::directory_iterator(path_)) {
      const std::string name = file.filename().string();
      if (!name.starts_with("sixhop-")) continue;
      for (const Path& input : inputs) {
        if (!same_file(input, file)) continue;
        throw bad_input("{} is an input, and the job would remove it; move it first",
                        file.string());
      }
      if (name.starts_with(draft_prefix)) discard(file);
      if (!name.starts_with(state_prefix)) continue;
      Count number = 0;
      std::from_chars(name.data() + state_prefix.size(), name.data() + name.size(), number);
      if (file == state_path(number)) states_.push_back(number);
    }
    std::ranges::sort(states_);
  });
  states_ = runtime.comm.broadcast(states_);
}

Path CheckpointFolder::state_path(Count number) const {
  return path_ / fmt::format("{}{:06}.h5", state_prefix, number);
}

std::optional<SavedState> CheckpointFolder::newest_state() {
  const Comm& comm = runtime_->comm;
  for (const Count number : std::views::reverse(states_)) {
    std::optional<SavedState> state;
    try {
      comm.together([&] { state.emplace(comm, state_path(number)); });
      whole_state_ = number;
      return state;
    } catch (const Error& error) {
      // A file that is from a later release, or that cannot be read just now, may well be whole.
      const bool later =
          comm.any(comm.is_root() && is_later_version(state_path(number), checkpoint_format));
      if (later || error.status() != Status::bad_input) throw;
      runtime_->note(fmt::format("{}; {}", error.what(),
                                 number == states_.front()
                                     ? "no checkpoint is whole, so the job starts again"
                                     : "falling back to the previous checkpoint"));
    }
  }
  return std::nullopt;
}

void CheckpointFolder::write_whole(const Path& target,
                                   absl::FunctionRef<void(const Path&)> write) const {
  const Comm& comm = runtime_->comm;
  const Path draft = path_ / fmt::format("{}{}", draft_prefix, unique_word(comm));
  const absl::Cleanup tidy = [&] {
    if (comm.is_root()) discard(draft);
  };
  comm.on_root([&] { make_directory(path_); });
  comm.together([&] { write(draft); });
  comm.on_root([&] { publish(draft, target); });
}

void CheckpointFolder::add_state(const Json& identity) {
  const Count number = states_.empty() ? 1 : states_.back() + 1;
  write_whole(state_path(number), [&](const Path& draft) {
    write_state(*runtime_, identity, draft, state_path(number));
  });
  std::erase_if(states_, [&](Count older) {
    if (older != whole_state_ && runtime_->comm.is_root()) discard(state_path(older));
    return older != whole_state_;
  });
  states_.push_back(number);
  whole_state_ = number;
}

void CheckpointFolder::remove_states() {
  for (const Count number : std::exchange(states_, {})) {
    if (runtime_->comm.is_root()) discard(state_path(number));
  }
  whole_state_.reset();
  runtime_->comm.on_root([&] {
    if (!exists(path_)) return;
    for (const Path& file : std::filesystem::directory_iterator(path_)) {
      if (file.filename().string().starts_with(growing_prefix)) discard(file);
    }
  });
}

Path CheckpointFolder::growing_file(const std::string& name) const {
  return path_ / fmt::format("{}{}", growing_prefix, name);
}

std::optional<Graph> CheckpointFolder::load_graph(const std::string& origin,
                                                  LoadOptions options) const {
  const Comm& comm = runtime_->comm;
  const Path file = path_ / graph_name;
  if (!comm.any(comm.is_root() && exists(file))) return std::nullopt;

  options.nodes.reset();
  if (options.weight && options.weight != "count") options.weight = "weight";
  std::optional<Graph> graph;
  try {
    comm.together([&] {
      const SharedReader store(comm, file, graph_store_format);
      if (store.text("origin") == origin) graph = read_graph_store(*runtime_, file, options);
    });
  } catch (const Error& error) {
    if (error.status() != Status::bad_input) throw;
    runtime_->note(fmt::format("{}; reading the input again", error.what()));
    return std::nullopt;
  }
  return graph;
}

void CheckpointFolder::keep_graph(const Graph& graph, const std::string& origin) const {
  const Path file = path_ / graph_name;
  write_whole(file, [&](const Path& draft) { write_graph_store(graph, draft, file, origin); });
}

void CheckpointFolder::remove_all() {
  remove_states();
  if (!runtime_->comm.is_root()) return;
  discard(path_ / graph_name);
  std::error_code not_empty;
  if (!is_symlink(path_, not_empty)) std::filesystem::remove(path_, not_empty);
}

}  // namespace sixhop
