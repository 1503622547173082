#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sixhop/engine/adjacency.hpp"
#include "sixhop/engine/halo.hpp"
#include "sixhop/engine/node_ids.hpp"
#include "sixhop/engine/partition.hpp"
#include "sixhop/engine/runtime.hpp"

namespace sixhop {

/// What a file or the user says of direction.
enum class Direction : std::uint8_t {
  unstated,
  undirected,
  directed,
  directed_unless_symmetric,  ///< SNAP calls some undirected graphs directed
};

/// Facts about the whole graph; the same on every rank.
struct GraphFacts {
  Count nodes = 0;
  Count edges = 0;
  Count self_loops = 0;
  Count isolated = 0;
  Count records = 0;  ///< edges + repeats_merged + reverse_listings
  Count repeats_merged = 0;
  Count reverse_listings = 0;  ///< records that only list an undirected edge from its other end
  Count nodes_left_out = 0;    ///< if this is a subgraph
  Count edges_left_out = 0;
  Count mutual_arcs = 0;  ///< arcs as listed, loops aside, whose reverse is listed too
  Direction stated = Direction::unstated;
  bool directed = false;
  bool symmetric = false;  ///< every arc was listed with an equal reverse

  /// Nothing tells whether the records are edges or arcs. They are held as arcs.
  [[nodiscard]] bool ambiguous() const {
    return directed && stated == Direction::unstated && mutual_arcs == 0;
  }
};

/// A column of the node table, in the order of ids.
struct Attribute {
  std::string name;
  TextList cells;
};

/// One rank's part of a graph: a run of global indices, with all arcs into and out of them.
///
/// Nodes [0, owned) are this rank's, arranged for the cache: hubs first and isolated nodes last.
/// Nodes [owned, visible) are ghosts. A *position* counts owned nodes in the order of their ids.
class Graph {
 public:
  struct Parts {
    GraphFacts facts;
    Partition partition;
    NodeIds ids;
    Buffer<Node> position_of_node;
    Buffer<Node> node_at_position;
    Node linked = 0;
    Node visible = 0;
    Adjacency out;
    Adjacency in;  ///< empty when undirected
    WeightRules rules;
    Halo halo;
  };

  Graph(Runtime& runtime, Parts parts)
      : runtime_(&runtime), parts_(std::move(parts)), indices_(partition().range(comm().rank())) {}

  [[nodiscard]] Runtime& runtime() const { return *runtime_; }
  [[nodiscard]] const Comm& comm() const { return runtime_->comm; }

  [[nodiscard]] const GraphFacts& facts() const { return parts_.facts; }
  [[nodiscard]] Count node_count() const { return facts().nodes; }
  [[nodiscard]] bool directed() const { return facts().directed; }
  /// The length of all out-lists on all ranks.
  [[nodiscard]] Count arc_count() const {
    return directed() ? facts().edges : 2 * facts().edges - facts().self_loops;
  }

  [[nodiscard]] Node owned() const { return static_cast<Node>(indices_.size()); }
  /// Owned nodes from here on have no edges.
  [[nodiscard]] Node linked() const { return parts_.linked; }
  [[nodiscard]] Node visible() const { return parts_.visible; }

  [[nodiscard]] const Adjacency& adjacency(Side side) const {
    return side == Side::in && directed() ? parts_.in : parts_.out;
  }
  /// The ways out of an owned node; a loop is one.
  [[nodiscard]] Count out_degree(Node node) const { return parts_.out.degree(node); }
  /// The ends of edges at an owned node; a loop has two.
  [[nodiscard]] Count degree(Node node) const {
    return out_degree(node) + (directed() ? parts_.in.degree(node) : Count{has_loop(node)});
  }
  /// The other nodes that an owned node has a way out to.
  [[nodiscard]] Count neighbour_count(Node node) const {
    return out_degree(node) - Count{has_loop(node)};
  }
  /// It reads the node's whole list, if the graph has any loop.
  [[nodiscard]] bool has_loop(Node node) const {
    if (facts().self_loops == 0) return false;
    Node found = 0;
    for (const Node other : parts_.out.neighbours(node)) found |= other == node ? 1U : 0U;
    return found != 0;
  }

  [[nodiscard]] const WeightRules& weight_rules() const { return parts_.rules; }
  [[nodiscard]] bool weighted() const { return parts_.rules.any(); }
  /// The weight of each arc of `adjacency(side)`, by the first rule that the graph keeps.
  [[nodiscard]] const Buffer<double>& weights(Side side) const;

  [[nodiscard]] const Halo& halo() const { return parts_.halo; }
  [[nodiscard]] const Partition& partition() const { return parts_.partition; }
  /// The global indices that this rank owns.
  [[nodiscard]] Range indices() const { return indices_; }
  [[nodiscard]] Node position(Node node) const { return parts_.position_of_node[node]; }
  [[nodiscard]] Node node_at(std::size_t position) const {
    return parts_.node_at_position[position];
  }
  [[nodiscard]] Index index(Node node) const { return indices_.begin + position(node); }
  /// The node with this index, if this rank owns it.
  [[nodiscard]] std::optional<Node> find(Index index) const {
    if (!indices_.contains(index)) return std::nullopt;
    return node_at(index - indices_.begin);
  }
  /// Cuts the positions into runs that have about `arcs` arcs each.
  [[nodiscard]] std::vector<Range> batches_by_position(Side side, Count arcs) const;

  /// Collective: the global index of every visible node. It fits, since `max_nodes` does.
  [[nodiscard]] Buffer<std::uint32_t> visible_indices() const;

  [[nodiscard]] const NodeIds& ids() const { return parts_.ids; }
  /// As many, and in order.
  void set_ids(NodeIds ids) { parts_.ids = std::move(ids); }
  /// Collective: the index of the node with this id, if there is one.
  [[nodiscard]] std::optional<Index> index_of(std::string_view id) const;
  /// Collective: the ids of a few nodes, which all ranks must name alike.
  [[nodiscard]] std::vector<std::string> ids_of(const std::vector<Index>& indices) const {
    return texts_of(indices, [&](std::size_t position) { return ids().text(position); });
  }
  /// Collective: the same for whatever their owners give as `text_at(position)`.
  [[nodiscard]] std::vector<std::string> texts_of(
      const std::vector<Index>& indices, absl::FunctionRef<std::string(std::size_t)> text_at) const;

  /// Collective: refuses a program whose state would not fit in the memory budget.
  void require_memory(std::string_view purpose, double bytes_per_node,
                      double bytes_per_ghost) const;

  [[nodiscard]] const std::vector<Attribute>& attributes() const { return attributes_; }
  void set_attributes(std::vector<Attribute> attributes) { attributes_ = std::move(attributes); }
  /// Adds a column, in place of any that has its name.
  void set_attribute(Attribute column) {
    std::erase_if(attributes_, [&](const Attribute& old) { return old.name == column.name; });
    attributes_.push_back(std::move(column));
  }

 private:
  Runtime* runtime_;
  Parts parts_;
  Range indices_;
  std::vector<Attribute> attributes_;
};

}  // namespace sixhop
