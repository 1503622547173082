#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "sixhop/engine/builder/interner.hpp"

namespace sixhop {

/// A batch of records, each with two ends.
struct EdgeChunk {
  enum class Form : std::uint8_t {
    narrow,    ///< an end is its id
    wide,      ///< an end is its id, in two words
    interned,  ///< an end is a number from the list's `Interner`
  };

  Form form = Form::narrow;
  bool lone = false;  ///< the records only name nodes; both ends are the same
  std::size_t size = 0;
  std::size_t capacity = 0;
  Buffer<std::uint32_t> words;
  Buffer<double> weights;

  [[nodiscard]] std::uint64_t id(std::size_t end) const {
    return form == Form::wide ? std::uint64_t{words[2 * end]} << 32 | words[2 * end + 1]
                              : words[end];
  }
};

/// The records of a graph on their way in. Any rank may add any of them, in any order.
class EdgeList {
 public:
  /// One thread's way to add records.
  class Writer {
   public:
    void add(std::uint64_t source, std::uint64_t target, double weight = 1) {
      EdgeChunk& chunk = open_[0][0];
      if ((source | target) >> 32 != 0 || chunk.size == chunk.capacity) [[unlikely]] {
        add_numbers(source, target, weight, false);
        return;
      }
      const std::size_t at = chunk.size++;
      chunk.words[2 * at] = static_cast<std::uint32_t>(source);
      chunk.words[2 * at + 1] = static_cast<std::uint32_t>(target);
      if (!chunk.weights.empty()) chunk.weights[at] = weight;
    }

    void add(std::string_view source, std::string_view target, double weight = 1) {
      add_texts(source, target, weight, false);
    }

    /// Adds a node, which need have no edge.
    void add_node(std::string_view id) { add_texts(id, id, 1, true); }
    void add_node(std::uint64_t id) { add_numbers(id, id, 1, true); }

   private:
    friend class EdgeList;

    void add_numbers(std::uint64_t source, std::uint64_t target, double weight, bool lone);
    void add_texts(std::string_view source, std::string_view target, double weight, bool lone);
    EdgeChunk& append(EdgeChunk::Form form, bool lone, double weight);
    void intern_pending(bool lone);
    void close(EdgeChunk& chunk);

    Interner* names_ = nullptr;
    bool weighted_ = false;
    std::array<std::array<EdgeChunk, 3>, 2> open_;  ///< by `lone` and `form`
    std::array<TextList, 2> pending_;               ///< the last ends of the interned chunks
    std::vector<EdgeChunk> full_;
  };

  explicit EdgeList(bool weighted = false) : weighted_(weighted) {}

  [[nodiscard]] bool weighted() const { return weighted_; }
  /// The calling thread's writer.
  [[nodiscard]] Writer& writer();
  /// How many records this rank holds. Not while threads are adding.
  [[nodiscard]] Count size();

  /// Whether any id here is text or a negative number.
  [[nodiscard]] bool has_names();

  /// Says that records name the nodes as 0 to `count` - 1, that each is a node with or without
  /// edges, and that their ids count from `first_id`. All ranks must say the same.
  void declare_nodes(Count count, Count first_id = 0) {
    declared_nodes_ = count;
    first_id_ = first_id;
  }
  [[nodiscard]] Count first_id() const { return first_id_; }
  [[nodiscard]] Count declared_nodes() const { return declared_nodes_; }

  /// Takes all records out.
  [[nodiscard]] std::vector<EdgeChunk> take_chunks();
  [[nodiscard]] std::unique_ptr<Interner> take_names() { return std::move(names_); }

 private:
  bool weighted_;
  Count declared_nodes_ = 0;
  Count first_id_ = 0;
  std::unique_ptr<Interner> names_ = std::make_unique<Interner>();
  PerThread<Writer> writers_;
};

}  // namespace sixhop
