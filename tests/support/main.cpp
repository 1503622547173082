#include <gtest/gtest.h>

#include <csignal>
#include <cstdio>

#include "sixhop/tests/support/ranks.hpp"

namespace sixhop {
namespace {

const Comm* all_ranks = nullptr;

/// The other ranks may be waiting in a call that a failed one will never make.
class StopAtFailure : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override { name_ = test.name(); }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (!result.failed()) return;
    fmt::print(stderr, "rank {}: {} failed at line {}\n{}\n", world().rank(), name_,
               result.line_number(), result.message());
    if (world().size() > 1) MPI_Abort(MPI_COMM_WORLD, 1);
  }

  std::string name_;
};

}  // namespace

const Comm& world() { return *all_ranks; }

void on_first_ranks(std::size_t count, absl::FunctionRef<void(const Comm&)> work) {
  MPI_Comm some = MPI_COMM_NULL;
  MPI_Comm_split(world().native(), world().rank() < count ? 0 : MPI_UNDEFINED, 0, &some);
  if (some != MPI_COMM_NULL) {
    work(Comm(some));
    MPI_Comm_free(&some);
  }
  world().barrier();
}

}  // namespace sixhop

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);
  const sixhop::MpiSession session;
  const sixhop::Comm comm;
  sixhop::all_ranks = &comm;
  testing::InitGoogleTest(&argc, argv);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  if (!comm.is_root()) delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new sixhop::StopAtFailure);
  return RUN_ALL_TESTS();
}
