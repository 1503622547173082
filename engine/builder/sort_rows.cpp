#include "sixhop/engine/builder/sort_rows.hpp"

#include <cmath>
#include <numeric>

#include "sixhop/engine/error.hpp"
#include "sixhop/engine/sort.hpp"

namespace sixhop {
namespace {

class BucketSorter {
 public:
  void sort(ArcBuckets& buckets, std::size_t bucket, ListedArcs& arcs) {
    const WeightRules& rules = arcs.out.rules;
    const Range rows = arcs.out.rows_of(bucket);
    group(buckets, bucket, 2 * rows.size(), rules.any());
    buckets.release(bucket);
    for (const Side side : {Side::out, Side::in}) {
      Rows& result = side == Side::out ? arcs.out : arcs.in;
      draft_.start(ends_[2 * rows.size()], rules);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::size_t list = 2 * row + (side == Side::in ? 1 : 0);
        const Range listed{ends_[list], ends_[list + 1]};
        const std::size_t before = draft_.size;
        if (rules.any()) {
          merge_weighted(listed, rules);
        } else {
          draft_.size += sort_unique({&keys_[listed.begin], listed.size()}, &draft_.keys[before]);
        }
        result.degrees[rows.begin + row] = static_cast<std::uint32_t>(draft_.size - before);
      }
      result.commit(bucket, draft_);
    }
  }

 private:
  /// A counting sort by list. Afterwards list i is at [ends_[i], ends_[i + 1]).
  void group(ArcBuckets& buckets, std::size_t bucket, std::size_t lists, bool with_weights) {
    const Count size = buckets.arc_count(bucket);
    if (size > max_nodes) {
      throw bad_input("a few nodes have {} records between them; the limit is {}", size, max_nodes);
    }
    ends_.assign(lists + 2, 0);
    std::uint32_t* const ends = ends_.data();
    buckets.for_each(bucket, [=](std::size_t list, std::uint32_t, double) { ++ends[list + 2]; });
    std::inclusive_scan(ends_.begin(), ends_.end(), ends_.begin());
    if (with_weights) {
      tagged_.fit(size + 1);
      weights_.fit(size + 1);
      buckets.for_each(bucket, [&](std::size_t list, std::uint32_t key, double weight) {
        const std::uint32_t at = ends[list + 1]++;
        tagged_[at] = std::uint64_t{key} << 32 | at;
        weights_[at] = weight;
      });
    } else {
      keys_.fit(size + sort_overread);
      std::uint32_t* const keys = keys_.data();
      buckets.for_each(bucket, [=](std::size_t list, std::uint32_t key, double) {
        keys[ends[list + 1]++] = key;
      });
    }
  }

  void merge_weighted(Range listed, const WeightRules& rules) {
    sort_numbers({&tagged_[listed.begin], listed.size()});
    for (std::size_t at = listed.begin; at < listed.end;) {
      const auto key = static_cast<std::uint32_t>(tagged_[at] >> 32);
      repeats_.clear();
      for (; at < listed.end && tagged_[at] >> 32 == key; ++at) {
        repeats_.push_back(weights_[static_cast<std::uint32_t>(tagged_[at])]);
      }
      // Records arrive in no fixed order, and a floating-point sum depends on it.
      if (repeats_.size() > 1)
        std::ranges::sort(repeats_, std::less(),
                          [](double weight) { return std::isnan(weight) ? -infinity : weight; });
      const PerRule<double> merged{{std::reduce(repeats_.begin(), repeats_.end()), repeats_[0],
                                    static_cast<double>(repeats_.size())}};
      rules.each([&](WeightRule rule) { draft_.weights[rule][draft_.size] = merged[rule]; });
      draft_.keys[draft_.size++] = key;
    }
  }

  std::vector<std::uint32_t> ends_;
  Buffer<std::uint32_t> keys_;
  Buffer<std::uint64_t> tagged_;  ///< a key, and where its weight is
  Buffer<double> weights_;
  std::vector<double> repeats_;
  RowDraft draft_;
};

}  // namespace

ListedArcs sort_rows(ArcBuckets& buckets, Count records, const WeightRules& rules) {
  Count arcs_here = 0;
  for (std::size_t bucket = 0; bucket < buckets.count(); ++bucket) {
    arcs_here += buckets.arc_count(bucket);
  }
  const auto empty_rows = [&] {
    return Rows(buckets.shape().keys.size(), buckets.shape().bits, std::min(arcs_here, records),
                rules);
  };
  ListedArcs arcs{empty_rows(), empty_rows()};
  PerThread<BucketSorter> sorters;
  parallel_tasks(buckets.count(),
                 [&](std::size_t bucket) { sorters.mine().sort(buckets, bucket, arcs); });
  return arcs;
}

}  // namespace sixhop
