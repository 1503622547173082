#pragma once

#include <atomic>

#include "sixhop/io/formats/inputs.hpp"
#include "sixhop/io/text/heading.hpp"
#include "sixhop/io/text/node_table.hpp"
#include "sixhop/io/text/words.hpp"

namespace sixhop {

/// What the reader of a format is given, and what it fills in. Calls that take a range of lines or
/// a count are collective.
class Intake {
 public:
  Intake(const Runtime& ranks, const Inputs& sources, const LoadOptions& choices)
      : runtime(ranks), inputs(sources), options(choices) {}

  [[nodiscard]] const Source& source() const { return inputs.first(); }

  /// Starts an empty list of records.
  void start(bool weighted) {
    has_weights = weighted;
    edges = EdgeList(weighted);
  }
  /// The same, for a format with one kind of weight, which this file has or not.
  void start_with_own_weights(bool file_has_them);
  /// Says that the file has weights, if this run could use them and does not.
  void mention_weights(std::string_view choice = "weight") const;
  /// Records will name the nodes by their numbers from 0, and their ids count from `first_id`.
  void number_nodes(const Heading& heading, Count count, Count first_id = 1);
  /// Adds `count` nodes whose ids are `prefix` and a number from 1.
  void add_numbered_nodes(std::string_view prefix, Count count);
  /// Ids will start with one of `side_prefixes`, which the attribute "side" spells out.
  void name_sides();

  /// Scans text, and refuses a graph as soon as it is seen to be too large.
  LineContext scan(const std::vector<TextFile>& files, ScanOptions how,
                   absl::FunctionRef<void(const LineBlock&)> parse);
  /// Calls `take(words, writer)` for each line that is not empty or a comment, and returns the sum
  /// of its results.
  template <class Take>
  Count scan_words(const TextFile& file, Take take) {
    std::atomic<Count> total = 0;
    scan({file}, {}, [&](const LineBlock& block) {
      EdgeList::Writer& writer = edges.writer();
      Count sum = 0;
      for_each_line(block,
                    [&](Words& words) { sum += words.is_empty() ? 0 : take(words, writer); });
      total += sum;
    });
    return runtime.comm.sum(total.load());
  }

  /// Reads the next word as a weight if they are wanted, and else leaves it.
  [[nodiscard]] double weight(Words& words) const {
    return has_weights ? parse_weight(words.word(), false, options.allow_negative_weights) : 1;
  }
  /// Refuses a file that has other than the `declared` number of `things`.
  void require_count(Count found, Count declared, std::string_view things) const;

  static constexpr std::array<std::string_view, 2> side_prefixes{"L:", "R:"};

  const Runtime& runtime;
  const Inputs& inputs;
  const LoadOptions& options;

  EdgeList edges;
  bool has_weights = false;
  Direction direction = Direction::unstated;
  bool ids_may_have_spaces = false;
  /// A reader that finds both arcs and edges says so, and is run again with `mirrors_edges`.
  bool mixes_directions = false;
  bool mirrors_edges = false;
  /// Labels and attributes.
  std::optional<NodeTable> nodes;
  /// Collective steps for the finished graph, if there are any.
  std::function<void(const Graph&)> check;
  std::function<void(Graph&)> describe_nodes;
};

/// Parses a line of a heading with `take(words)`, which may throw `BadLine`.
template <class Take>
void parse_heading_line(const Heading& heading, const std::optional<std::string>& line, Take take) {
  std::string text = line.value_or("") + '\n' + std::string(LineBlock::slack, '\0');
  Words words(text.data());
  try {
    take(words);
  } catch (const BadLine& fault) {
    throw heading.error(fault.what());
  }
}

/// The attribute "side", by whether `is_left(position)`.
[[nodiscard]] Attribute side_attribute(const Graph& graph,
                                       absl::FunctionRef<bool(std::size_t)> is_left);

/// A survey that counts the lines that are not comments, empty ones too.
[[nodiscard]] LineContext count_rows(const LineBlock& block);

}  // namespace sixhop
