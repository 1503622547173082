#pragma once

#include <absl/container/flat_hash_map.h>

#include "sixhop/io/formats/intake.hpp"
#include "sixhop/io/source/byte_stream.hpp"

namespace sixhop {

/// The nodes and edges that a nested format, GML or GraphML, lists. Such a file cannot be entered
/// in the middle, so the first rank reads it all. Faults are thrown as `LineFault`.
class Document {
 public:
  static constexpr std::size_t max_nesting = 64;
  static constexpr std::size_t max_attributes = 1000;

  /// Names and values.
  using Values = std::vector<std::pair<std::string, std::string>>;

  /// Collective: calls `parse(stream, document)` on the first rank, and fills in `intake`.
  static void read(Intake& intake, absl::FunctionRef<void(ByteStream&, Document&)> parse);

  /// `offset` is where the element starts.
  void add_node(const std::string& id, const Values& values, Count offset);
  /// An edge that does not say whether it is `directed` is as the graph is.
  void add_edge(const std::string& source, const std::string& target, const Values& values,
                std::optional<bool> directed, Count offset);

  bool is_directed = false;

 private:
  struct Cell {
    std::size_t column;
    std::string text;
  };

  explicit Document(Intake& intake) : intake_(&intake), writer_(&intake.edges.writer()) {}

  double weight_of(const Values& values, Count offset);
  void require_known_nodes() const;
  [[nodiscard]] NodeTable::Rows node_rows() const;
  void share_findings();

  Intake* intake_;
  EdgeList::Writer* writer_;
  /// Whether each id has been declared, or else the offset of the first edge that names it.
  absl::flat_hash_map<std::string, std::optional<Count>> undeclared_;
  std::vector<std::string> columns_{"node"};
  absl::flat_hash_map<std::string, std::size_t> column_numbers_;
  std::vector<Cell> cells_;  ///< a row starts at each of column 0
  std::vector<Count> offsets_;
  std::array<Count, 2> by_direction_{};
  Count unmarked_ = 0;  ///< edges that do not say their direction
  Count weighed_ = 0;
  Count edges_ = 0;
};

}  // namespace sixhop
