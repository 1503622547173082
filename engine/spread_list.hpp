#pragma once

#include <vector>

#include "sixhop/engine/buffer.hpp"
#include "sixhop/engine/owner_query.hpp"

namespace sixhop {

/// A list of which each rank holds an even part. Subscripts count from this rank's first row.
/// It may have up to `max_nodes` rows.
template <class T>
class SpreadList : public Buffer<T> {
 public:
  struct Row {
    std::uint32_t at;
    T value;
  };

  /// Parts are cut at multiples of `unit`, which must divide `rows`.
  SpreadList(const Comm& comm, Count rows, Count unit = 1)
      : Buffer<T>(even_part(rows / unit, comm.rank(), comm.size()).size() * unit),
        comm_(&comm),
        partition_(Partition::even(rows / unit, comm.size(), unit)) {}

  [[nodiscard]] const Partition& partition() const { return partition_; }
  [[nodiscard]] Range mine() const { return partition_.range(comm_->rank()); }

  /// Collective: sets these rows, wherever they are.
  void store(const std::vector<Row>& rows) {
    std::vector<std::vector<Row>> outgoing(comm_->size());
    const Range here = mine();
    const Index first = here.begin;
    for (const Row& row : rows) {
      if (here.contains(row.at)) {
        (*this)[row.at - first] = row.value;
      } else {
        outgoing[partition_.owner(row.at)].push_back(row);
      }
    }
    for (const std::vector<Row>& part : comm_->all_to_all(std::move(outgoing))) {
      for (const Row& row : part) (*this)[row.at - first] = row.value;
    }
  }

  /// Collective: these rows, wherever they are.
  [[nodiscard]] std::vector<T> fetch(std::span<const std::uint32_t> rows) const {
    std::vector<T> values(rows.size());
    OwnerQuery(*comm_, partition_, rows)
        .answer([&](std::size_t at) { return (*this)[at]; }, values.data());
    return values;
  }

 private:
  const Comm* comm_;
  Partition partition_;
};

}  // namespace sixhop
