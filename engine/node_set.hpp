#pragma once

#include <array>
#include <atomic>
#include <span>

#include "sixhop/engine/bitmap.hpp"

namespace sixhop {

/// A list of nodes that threads can add to together, up to a fixed capacity.
class NodeList {
 public:
  explicit NodeList(std::size_t capacity) : nodes_(capacity) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<Node> nodes() { return {nodes_.data(), size_}; }
  void push_back(Node node) { nodes_[size_++] = node; }
  void truncate(std::size_t size) { size_ = size; }

  /// One thread's way to add nodes. They are in the list once it is destroyed.
  template <Access access>
  class Adder;

 private:
  Buffer<Node> nodes_;
  std::size_t size_ = 0;
};

template <>
class NodeList::Adder<Access::exclusive> {
 public:
  explicit Adder(NodeList& list) : list_(&list), next_(list.nodes_.data() + list.size_) {}
  Adder(const Adder&) = delete;
  Adder& operator=(const Adder&) = delete;
  ~Adder() { list_->size_ = static_cast<std::size_t>(next_ - list_->nodes_.data()); }

  void add(Node node) { *next_++ = node; }

 private:
  NodeList* list_;
  Node* next_;
};

template <>
class NodeList::Adder<Access::shared> {
 public:
  explicit Adder(NodeList& list) : list_(&list) {}
  Adder(const Adder&) = delete;
  Adder& operator=(const Adder&) = delete;
  ~Adder() { flush(); }

  void add(Node node) {
    batch_[size_++] = node;
    if (size_ == batch_.size()) flush();
  }

 private:
  void flush() {
    const std::size_t at = std::atomic_ref(list_->size_).fetch_add(size_);
    std::copy_n(batch_.data(), size_, list_->nodes_.data() + at);
    size_ = 0;
  }

  NodeList* list_;
  std::array<Node, 1024> batch_;
  std::size_t size_ = 0;
};

/// Runs `body(access, range)` over `count` items that make `work` in all: alone if threads would
/// not pay, else on all of them. `access` is a constant that tells which. Adds up the results.
template <class Body>
auto share_work(std::size_t count, Count work, Body body) {
  constexpr Count task_work = 16384;
  if (work < 2 * task_work || count < 2 || thread_count() == 1) {
    return body(std::integral_constant<Access, Access::exclusive>(), Range{0, count});
  }
  const std::size_t tasks = std::min<std::size_t>(count, work / task_work);
  return parallel_sum_tasks(tasks, [&](std::size_t task) {
    return body(std::integral_constant<Access, Access::shared>(), even_part(count, task, tasks));
  });
}

/// A set of owned nodes, held as a list or as a bitmap, and converted when the other is asked for.
class NodeSet {
 public:
  /// The bitmap has room for ghosts too.
  NodeSet(Node owned, Node visible) : owned_(owned), list_(owned), bits_(visible) {}

  [[nodiscard]] NodeList& list() {
    if (!is_list_) {
      list_.truncate(0);
      share_work(bits_.word_count(), bits_.word_count(), [&](auto access, Range words) {
        NodeList::Adder<access> adder(list_);
        bits_.for_each({words.begin * 64, std::min<std::size_t>(words.end * 64, owned_)},
                       [&](std::size_t node) { adder.add(static_cast<Node>(node)); });
        return 0;
      });
      is_list_ = true;
    }
    return list_;
  }

  [[nodiscard]] Bitmap& bits() {
    if (is_list_) {
      bits_.clear();
      for (const Node node : list_.nodes()) bits_.set(node);
      is_list_ = false;
    }
    return bits_;
  }

  [[nodiscard]] NodeList& start_list() {
    is_list_ = true;
    list_.truncate(0);
    return list_;
  }

  [[nodiscard]] Bitmap& start_bits() {
    is_list_ = false;
    bits_.clear();
    return bits_;
  }

 private:
  Node owned_;
  NodeList list_;
  Bitmap bits_;
  bool is_list_ = true;
};

}  // namespace sixhop
