#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "sixhop/engine/node_array.hpp"
#include "sixhop/engine/program_state.hpp"
#include "sixhop/engine/spread_list.hpp"

namespace sixhop {

template <class Combiner>
class Wave;
template <class Message>
class Mailbox;

/// The loop of a vertex program. It counts supersteps, shows progress, and takes checkpoints of the
/// state that the program has declared with `keep`.
///
/// A superstep may itself run other programs. A job that resumes inside one of them repeats the
/// outer superstep up to there, so that superstep must change its own state only afterwards.
class Supersteps {
 public:
  Supersteps(const Graph& graph, std::string name);

  /// Declares an array of numbers, or of `std::array`s of them.
  template <class T>
  void keep(std::string name, NodeArray<T>& array) {
    const Graph* const graph = state_.graph;
    state_.arrays.push_back(KeptArray::of<T>(
        std::move(name), graph->partition(),
        [graph, &array](Range positions, T* values) {
          parallel_for(positions.size(), [&](std::size_t at) {
            values[at] = array[graph->node_at(positions.begin + at)];
          });
        },
        [graph, &array](Range positions, const T* values) {
          parallel_for(positions.size(), [&](std::size_t at) {
            array[graph->node_at(positions.begin + at)] = values[at];
          });
        }));
  }

  template <class T>
  void keep(std::string name, SpreadList<T>& list) {
    state_.arrays.push_back(KeptArray::of<T>(
        std::move(name), list.partition(),
        [&list](Range rows, T* values) { std::copy_n(&list[rows.begin], rows.size(), values); },
        [&list](Range rows, const T* values) {
          std::copy_n(values, rows.size(), &list[rows.begin]);
        }));
  }

  /// Declares which nodes of a wave are active.
  template <class Combiner>
  void keep(std::string name, Wave<Combiner>& wave) {
    const Graph* const graph = state_.graph;
    auto flags = std::make_shared<NodeArray<std::uint8_t>>();
    keep(std::move(name), *flags);
    KeptArray& kept = state_.arrays.back();
    kept.prepare = [graph, flags, &wave](bool saving) {
      *flags = NodeArray<std::uint8_t>(*graph);
      for (Node node = 0; saving && node < graph->owned(); ++node)
        (*flags)[node] = wave.flags(node);
    };
    kept.finish = [flags, &wave](bool saving) {
      if (!saving) wave.restore(*flags);
      *flags = {};
    };
  }

  /// Declares the messages that wait in a mailbox.
  template <class Message>
  void keep(std::string name, Mailbox<Message>& mailbox) {
    keep({std::move(name), [&mailbox] { return mailbox.save(); },
          [&mailbox](const TextList& archives) { mailbox.restore(archives); }});
  }

  /// Declares messages that wait elsewhere.
  void keep(KeptMessages messages) { state_.messages.push_back(std::move(messages)); }

  /// Declares a value that is the same on all ranks, of any type that Boost.Serialization takes.
  template <class T>
  void keep(std::string name, T& value) {
    state_.values.push_back({std::move(name), [&value] { return to_archive(value); },
                             [&value](const std::string& bytes) { from_archive(bytes, value); }});
  }

  /// Asks for a checkpoint after every superstep, unless the user wants none.
  void save_each_step() { state_.has_milestones = true; }

  /// Says what share of the work is done, for the progress display.
  void set_progress(double done) { done_ = done; }

  /// Collective: calls `superstep()` until it returns false, which it must do on all ranks at once.
  void run(absl::FunctionRef<bool()> superstep);

 private:
  ProgramState state_;
  std::optional<double> done_;
};

}  // namespace sixhop
