#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sixhop/engine/comm.hpp"
#include "sixhop/engine/types.hpp"

namespace sixhop {

/// Many strings in one allocation.
class TextList {
 public:
  TextList() = default;
  /// String i ends at `ends[i]` in `bytes`.
  TextList(std::string bytes, std::vector<Count> ends)
      : bytes_(std::move(bytes)), ends_(std::move(ends)) {}

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] const std::vector<Count>& ends() const { return ends_; }

  std::string_view operator[](std::size_t at) const {
    const Count begin = at == 0 ? 0 : ends_[at - 1];
    return {bytes_.data() + begin, ends_[at] - begin};
  }

  void push_back(std::string_view text) {
    bytes_ += text;
    ends_.push_back(bytes_.size());
  }

  void clear() {
    bytes_.clear();
    ends_.clear();
  }

  /// Sends `outgoing[r]` to rank r, and returns what each rank sent here.
  static std::vector<TextList> all_to_all(const Comm& comm, std::vector<TextList> outgoing) {
    std::vector<std::string> bytes;
    std::vector<std::vector<Count>> ends;
    for (TextList& list : outgoing) {
      bytes.push_back(std::move(list.bytes_));
      ends.push_back(std::move(list.ends_));
    }
    bytes = comm.all_to_all(std::move(bytes));
    ends = comm.all_to_all(std::move(ends));
    for (std::size_t from = 0; from < comm.size(); ++from) {
      outgoing[from] = {std::move(bytes[from]), std::move(ends[from])};
    }
    return outgoing;
  }

  /// Every rank's list, joined in rank order, on every rank. For short lists.
  [[nodiscard]] TextList concatenated(const Comm& comm) const {
    Count before = 0;
    const std::vector<std::size_t> sizes = comm.all_gather(bytes_.size());
    for (std::size_t rank = 0; rank < comm.rank(); ++rank) before += sizes[rank];
    std::vector<Count> ends = ends_;
    for (Count& end : ends) end += before;
    std::string bytes = comm.concatenate(bytes_);
    return {std::move(bytes), comm.concatenate(ends)};
  }

 private:
  std::string bytes_;
  std::vector<Count> ends_;
};

}  // namespace sixhop
