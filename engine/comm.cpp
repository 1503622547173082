#include "sixhop/engine/comm.hpp"

#include <climits>
#include <cstdlib>
#include <exception>
#include <new>
#include <numeric>
#include <utility>

#include "sixhop/engine/stopwatch.hpp"

namespace sixhop {
namespace {

/// An error that every rank already has.
class AgreedError : public Error {
 public:
  using Error::Error;
};

/// Adds its own lifetime to the time spent in MPI.
class Waiting {
 public:
  explicit Waiting(Comm::Costs& costs) : costs_(&costs) {}
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;
  ~Waiting() {
    costs_->wait_s += clock_.seconds();
    costs_->processor_s += thread_seconds() - start_s_;
  }

 private:
  Comm::Costs* costs_;
  Stopwatch clock_;
  double start_s_ = thread_seconds();
};

bool has_launcher() {
  constexpr std::array names{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"};
  return std::ranges::any_of(names, [](const char* name) { return std::getenv(name) != nullptr; });
}

template <class Byte, class Post>
void in_pieces(std::span<Byte> bytes, std::size_t piece_bytes, Post post) {
  for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
    post(bytes.data() + at, static_cast<int>(std::min(piece_bytes, bytes.size() - at)));
  }
}

}  // namespace

MpiSession::MpiSession() {
  int started = 0;
  MPI_Initialized(&started);
  if (started != 0) return;
  if (!has_launcher()) {
    // A lone process needs no fabric and no daemon; looking for them takes a third of a second.
    setenv("OMPI_MCA_pml", "ob1", 0);
    setenv("OMPI_MCA_btl", "self", 0);
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  }
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  started_here_ = true;
}

MpiSession::~MpiSession() {
  if (started_here_) MPI_Finalize();
}

Comm::Comm(MPI_Comm ranks) {
  MPI_Comm_dup(ranks, &comm_);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(comm_, &rank);
  MPI_Comm_size(comm_, &size);
  rank_ = static_cast<std::size_t>(rank);
  size_ = static_cast<std::size_t>(size);
  tickets_.resize(size_);
}

Comm::~Comm() { MPI_Comm_free(&comm_); }

void Comm::gate(std::span<const std::byte> payload, const Error* error) const {
  Ticket& mine = tickets_[rank_];
  mine.status = error != nullptr ? error->status() : Status::done;
  std::ranges::copy(payload, mine.payload.begin());
  if (size_ > 1) {
    const Waiting waiting(costs_);
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, tickets_.data(), sizeof(Ticket), MPI_BYTE,
                  comm_);
    costs_.bytes_sent += sizeof(Ticket) * (size_ - 1);
  }
  const auto failed = std::ranges::find_if(
      tickets_, [](const Ticket& ticket) { return ticket.status != Status::done; });
  if (failed == tickets_.end()) return;

  const auto teller = static_cast<int>(failed - tickets_.begin());
  std::string message = error != nullptr ? error->what() : "";
  auto length = static_cast<int>(message.size());
  MPI_Bcast(&length, 1, MPI_INT, teller, comm_);
  message.resize(static_cast<std::size_t>(length));
  MPI_Bcast(message.data(), length, MPI_CHAR, teller, comm_);
  throw AgreedError(failed->status, message);
}

void Comm::together(absl::FunctionRef<void()> work) const {
  const auto raise = [&](const Error& error) { gate({}, &error); };
  try {
    work();
  } catch (const AgreedError&) {
    throw;
  } catch (const Error& error) {
    raise(error);
  } catch (const std::bad_alloc&) {
    raise(failure("rank {} ran out of memory; use more hosts, or raise its limit", rank_));
  } catch (const std::exception& error) {
    raise(failure("{}", error.what()));
  }
  barrier();
}

void Comm::on_root(absl::FunctionRef<void()> work) const {
  together([&] {
    if (is_root()) work();
  });
}

void Comm::sum_each(std::span<Count> values) const {
  if (size_ == 1) return;
  barrier();
  in_pieces(values, divide_up(piece_bytes_, sizeof(Count)), [&](Count* piece, int count) {
    const Waiting waiting(costs_);
    MPI_Allreduce(MPI_IN_PLACE, piece, count, MPI_UINT64_T, MPI_SUM, comm_);
  });
  costs_.bytes_sent += 2 * values.size_bytes();
}

void Comm::gather_bytes(std::span<const std::byte> mine, std::span<const std::size_t> sizes,
                        std::span<std::byte> joined) const {
  if (joined.size() <= piece_bytes_) {
    // MPI gathers in about log(ranks) messages, where an exchange would take one for each rank.
    std::vector<int> counts(sizes.begin(), sizes.end());
    std::vector<int> starts(size_);
    std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
    barrier();
    const Waiting waiting(costs_);
    MPI_Allgatherv(mine.data(), counts[rank_], MPI_BYTE, joined.data(), counts.data(),
                   starts.data(), MPI_BYTE, comm_);
    costs_.bytes_sent += mine.size() * (size_ - 1);
    return;
  }
  const std::vector<std::span<const std::byte>> sends(size_, mine);
  std::vector<std::span<std::byte>> receives;
  for (const std::size_t size : sizes) {
    receives.push_back(joined.first(size));
    joined = joined.subspan(size);
  }
  exchange(sends, receives);
}

void Comm::all_to_all_bytes(
    std::span<const std::span<const std::byte>> sends,
    absl::FunctionRef<std::span<std::byte>(std::size_t, std::size_t)> place) const {
  // Sizes also travel in about log(ranks) messages, so a short message rides with its size.
  struct Envelope {
    Count size = 0;
    std::array<std::byte, 56> bytes{};
  };
  std::vector<Envelope> sent(size_);
  std::vector<Envelope> received(size_);
  std::vector<std::span<const std::byte>> long_sends(sends.begin(), sends.end());
  std::vector<std::span<std::byte>> long_receives(size_);
  for (std::size_t to = 0; to < size_; ++to) {
    sent[to].size = sends[to].size();
    if (sent[to].size <= sent[to].bytes.size())
      std::ranges::copy(std::exchange(long_sends[to], {}), sent[to].bytes.begin());
  }
  barrier();
  {
    const Waiting waiting(costs_);
    // In place, Open MPI would talk to each rank in turn.
    MPI_Alltoall(sent.data(), sizeof(Envelope), MPI_BYTE, received.data(), sizeof(Envelope),
                 MPI_BYTE, comm_);
  }
  costs_.bytes_sent += sizeof(Envelope) * (size_ - 1);
  for (std::size_t from = 0; from < size_; ++from) {
    const Envelope& envelope = received[from];
    const std::span<std::byte> room = place(from, envelope.size);
    if (envelope.size <= envelope.bytes.size()) {
      std::copy_n(envelope.bytes.begin(), envelope.size, room.begin());
    } else {
      long_receives[from] = room;
    }
  }
  exchange(long_sends, long_receives);
}

void Comm::exchange(std::span<const std::span<const std::byte>> sends,
                    std::span<const std::span<std::byte>> receives) const {
  std::ranges::copy(sends[rank_], receives[rank_].begin());
  if (size_ == 1) return;
  std::vector<MPI_Request> requests;
  requests.reserve(2 * size_);
  barrier();
  const Waiting waiting(costs_);
  // Each rank starts with a different peer, so that no link takes everyone's first message.
  for (std::size_t shift = 1; shift < size_; ++shift) {
    const std::size_t from = (rank_ + size_ - shift) % size_;
    in_pieces(receives[from], piece_bytes_, [&](std::byte* piece, int bytes) {
      MPI_Irecv(piece, bytes, MPI_BYTE, static_cast<int>(from), 0, comm_, &requests.emplace_back());
    });
  }
  for (std::size_t shift = 1; shift < size_; ++shift) {
    const std::size_t to = (rank_ + shift) % size_;
    in_pieces(sends[to], piece_bytes_, [&](const std::byte* piece, int bytes) {
      MPI_Isend(piece, bytes, MPI_BYTE, static_cast<int>(to), 0, comm_, &requests.emplace_back());
    });
    costs_.bytes_sent += sends[to].size();
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

}  // namespace sixhop
