#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "sixhop/engine/owner_query.hpp"
#include "sixhop/engine/parcel.hpp"
#include "sixhop/engine/reduce.hpp"
#include "sixhop/engine/sort.hpp"
#include "sixhop/tests/support/ranks.hpp"

namespace sixhop {
namespace {

TEST(Comm, MessagesLongerThanAPieceArriveWhole) {
  Comm comm;
  comm.set_piece_bytes(100);
  const auto message = [](std::size_t from, std::size_t to) {
    std::vector<Count> values(1000 + 37 * from + to);
    std::ranges::iota(values, (Count{from} << 40) + (to << 20));
    return values;
  };
  std::vector<std::vector<Count>> outgoing(comm.size());
  for (std::size_t to = 0; to < comm.size(); ++to) outgoing[to] = message(comm.rank(), to);
  const std::vector<std::vector<Count>> incoming = comm.all_to_all(outgoing);
  for (std::size_t from = 0; from < comm.size(); ++from) {
    EXPECT_EQ(incoming[from], message(from, comm.rank()));
  }
  std::vector<Count> sums(1000, Count{1} << 33);
  comm.sum_each(sums);
  EXPECT_EQ(sums, std::vector<Count>(1000, Count{comm.size()} << 33));
}

TEST(Comm, AFailureInOneThreadOfOneRankReachesAll) {
  const std::string message = error_of([] {
    parallel_tasks(100, [](std::size_t task) {
      if (task >= 60 && world().rank() == world().size() - 1) throw failure("task {}", task);
    });
    EXPECT_EQ(world().sum(1), -1) << "the failure should have ended this call";
  });
  EXPECT_EQ(message, "task 60");
  EXPECT_EQ(world().sum<std::size_t>(1), world().size());
}

TEST(OwnerQuery, AnswersInTheOrderAsked) {
  const Partition partition = Partition::even(5, world().size());
  const std::vector<std::uint32_t> indices{4, 0, 4, 2, 2, 1};
  const Range mine = partition.range(world().rank());
  std::vector<std::size_t> answers(indices.size());
  OwnerQuery(world(), partition, indices)
      .answer([&](std::size_t position) { return 10 * (mine.begin + position); }, answers.data());
  EXPECT_EQ(answers, (std::vector<std::size_t>{40, 0, 40, 20, 20, 10}));
}

TEST(Parcel, TakesTheSmallestFormAndGivesAllBack) {
  constexpr std::size_t shared = 1000;
  for (const auto [stride, bytes] : {std::array<Node, 2>{1, 1004}, {2, 632}, {100, 54}}) {
    std::vector<Node> offsets;
    for (Node offset = 0; offset < shared; offset += stride) offsets.push_back(offset);
    const auto value = [](std::size_t offset) { return static_cast<std::uint8_t>(offset * 7); };
    const std::string parcel = Parcel<std::uint8_t>::pack(offsets, shared, value);
    EXPECT_EQ(parcel.size(), bytes);
    std::vector<Node> seen;
    Parcel<std::uint8_t>::unpack(parcel, shared, [&](std::size_t offset, std::uint8_t got) {
      seen.push_back(static_cast<Node>(offset));
      EXPECT_EQ(got, value(offset));
    });
    EXPECT_EQ(seen, offsets);
  }
}

TEST(ExactSum, DoesNotDependOnOrder) {
  std::mt19937 random(1);
  std::vector<double> terms(10000);
  for (double& term : terms)
    term = std::ldexp(static_cast<double>(random()), -46 - static_cast<int>(random() % 30));
  const auto total = [&] {
    ExactSum sum;
    for (const double term : terms) sum += ExactSum(term);
    return sum.value();
  };
  const double first = total();
  std::ranges::sort(terms);
  EXPECT_EQ(total(), first);
  EXPECT_NEAR(first, std::accumulate(terms.begin(), terms.end(), 0.0), 1e-15);
}

TEST(SortUnique, AgreesWithTheStandardLibraryAtEveryLength) {
  std::mt19937 random(2);
  for (std::size_t size = 0; size < 300; ++size) {
    std::vector<std::uint32_t> values(size + sort_overread);
    for (std::uint32_t& value : values)
      value = ~static_cast<std::uint32_t>(random() % (1 + size * (size % 5)));
    const std::set expected(values.data(), values.data() + size);
    std::vector<std::uint32_t> sorted(size + 1);
    sorted.resize(sort_unique({values.data(), size}, sorted.data()));
    EXPECT_EQ(sorted, std::vector(expected.begin(), expected.end()));
  }
}

}  // namespace
}  // namespace sixhop
