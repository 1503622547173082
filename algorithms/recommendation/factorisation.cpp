#include "sixhop/algorithms/recommendation/factorisation.hpp"

#include <cmath>

#include "sixhop/engine/instructions.hpp"
#include "sixhop/engine/reduce.hpp"
#include "sixhop/engine/sort_by_first.hpp"
#include "sixhop/engine/supersteps.hpp"

namespace sixhop {
namespace {

/// Enough for many ranks, while a pair of blocks still has some hundred ratings.
Count block_count(const Ratings& ratings) {
  const auto events = static_cast<double>(ratings.users.comm().sum(ratings.events.size()));
  return std::clamp<Count>(static_cast<Count>(std::sqrt(events / 1024)), 8, 512);
}

/// In an order that lets it run on vector instructions.
float dot(const float* left, const float* right, std::size_t size) {
  Lanes<float, 8> sums{};
  std::size_t at = 0;
  for (; at + sums.size() <= size; at += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane)
      sums[lane] += left[at + lane] * right[at + lane];
  }
  float sum =
      ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
  for (; at < size; ++at) sum += left[at] * right[at];
  return sum;
}

float predict(const float* user, const float* item, std::size_t width) {
  return user[0] + item[0] + dot(user + 1, item + 1, width - 1);
}

void descend(float* __restrict user, float* __restrict item, std::size_t width, float step,
             float keep) {
  user[0] = keep * user[0] + step;
  item[0] = keep * item[0] + step;
  for (std::size_t at = 1; at < width; ++at)
    item[at] = keep * item[at] + step * std::exchange(user[at], keep * user[at] + step * item[at]);
}

}  // namespace

/// What one block of users gathers in an epoch.
struct Strata::Errors {
  Exposure influence;
  double training = 0;  ///< the sum of the squares
  Moments held_out;     ///< of the squares
};

Strata::Strata(const Ratings& ratings, std::span<const Exposure> exposures, double held_out,
               std::uint64_t seed)
    : graph_(&ratings.users),
      seed_(seed),
      blocks_(block_count(ratings)),
      mine_(even_part(blocks_, graph_->comm().rank(), graph_->comm().size())),
      user_rows_(divide_up(ratings.users.node_count(), blocks_)),
      item_rows_(divide_up(ratings.items.node_count(), blocks_)),
      user_order_(user_rows_ * blocks_, seed),
      item_order_(item_rows_ * blocks_, mix(seed)) {
  // The repeats of a pair stay together, or one would give the others away.
  const auto draw = [&](const Ratings::Event& event) {
    return Random(seed, pack(event.user, event.item));
  };
  const auto is_held_out = [&](const Ratings::Event& event) {
    return draw(event).unit() < held_out;
  };
  find_scale(ratings, is_held_out);

  struct Parcel {
    std::uint32_t cell;
    std::uint64_t turn;
    Case one;
    Exposure exposure;
  };
  const Comm& comm = graph_->comm();
  const Partition owners = Partition::even(blocks_, comm.size());
  std::vector<std::vector<Parcel>> outgoing(comm.size());
  for (std::size_t at = 0, repeat = 0; at < ratings.events.size(); ++at, ++repeat) {
    const Ratings::Event& event = ratings.events[at];
    if (at > 0 &&
        (event.user != ratings.events[at - 1].user || event.item != ratings.events[at - 1].item))
      repeat = 0;
    const Count user = user_row(event.user);
    const Count item = item_row(event.item);
    const Count cell =
        (user / user_rows_ * blocks_ + item / item_rows_) * 2 + Count{is_held_out(event)};
    outgoing[owners.owner(user / user_rows_)].push_back(
        {static_cast<std::uint32_t>(cell),
         draw(event).after(1 + repeat).bits(),
         {static_cast<std::uint32_t>(user % user_rows_),
          static_cast<std::uint32_t>(item % item_rows_),
          static_cast<float>((event.value - mean_) / deviation_), 0},
         exposures.empty() ? Exposure{} : exposures[at]});
  }
  std::vector<Parcel> parcels = comm.exchange_joined(std::move(outgoing));
  starts_ =
      sort_by_first(parcels, {2 * blocks_ * mine_.begin, 2 * blocks_ * mine_.end},
                    [](const Parcel& parcel) { return std::tuple(parcel.cell, parcel.turn); });
  cases_.reserve(parcels.size());
  for (const Parcel& parcel : parcels) {
    cases_.push_back(parcel.one);
    if (parcel.exposure[0] == 0) continue;
    cases_.back().exposure = static_cast<std::uint32_t>(exposures_.size());
    exposures_.push_back(parcel.exposure);
  }
}

void Strata::find_scale(const Ratings& ratings,
                        absl::FunctionRef<bool(const Ratings::Event&)> is_held_out) {
  const auto over_training = [&](auto term) {
    return graph_->comm().sum(parallel_sum(ratings.events.size(), [&](std::size_t at) {
      const Ratings::Event& event = ratings.events[at];
      return is_held_out(event) ? decltype(term(0.0)){} : term(event.value);
    }));
  };
  counts_[0] = over_training([](double) { return Count{1}; });
  counts_[1] = graph_->comm().sum(ratings.events.size()) - counts_[0];
  if (counts_[0] == 0) throw bad_input("all ratings are held out; give a smaller --holdout");
  least_ = -over_training([](double value) { return Largest<double>{-value}; }).value;
  most_ = over_training([](double value) { return Largest<double>{value}; }).value;
  const double range = most_ - least_;
  if (range < 1e-100) throw bad_input("all ratings are {}, so there is nothing to learn", least_);
  const auto count = static_cast<double>(counts_[0]);
  mean_ = least_ + range * over_training([&](double value) {
                             return ExactSum((value - least_) / range / count);
                           }).value();
  deviation_ = range * std::sqrt(over_training([&](double value) {
                                   return ExactSum(std::pow((value - mean_) / range, 2) / count);
                                 }).value());
}

SpreadList<float> Strata::start_factors(Count rows, std::size_t width, Count stream) const {
  if (rows * blocks_ * width > max_nodes)
    throw bad_input("users or items times factors may be {} at most", max_nodes);
  SpreadList<float> factors(graph_->comm(), rows * blocks_ * width, rows * width);
  parallel_for(factors.size(), [&, first = factors.mine().begin](std::size_t at) {
    const double draw = Random(seed_ + stream, first + at).unit();
    factors[at] = at % width == 0 ? 0 : static_cast<float>(0.2 * (draw - 0.5));
  });
  return factors;
}

template <class Visit>
void Strata::for_each_stratum(Factors& model, bool held_out, Visit visit) const {
  const Comm& comm = graph_->comm();
  const Partition owners = Partition::even(blocks_, comm.size());
  const std::size_t block_size = item_rows_ * model.width;
  const std::size_t here = std::max<std::size_t>(mine_.size(), 1);
  // The block of items that arrives takes the place of the one that leaves.
  const auto items_at = [&](std::size_t place) {
    return model.items.data() + place % here * block_size;
  };
  Buffer<float> leaving(mine_.size() > 0 && comm.size() > 1 ? block_size : 0);
  for (Count stratum = 0; stratum < blocks_; ++stratum) {
    parallel_tasks(mine_.size(), [&](std::size_t at) {
      const std::size_t cell =
          (at * blocks_ + (mine_.begin + at + stratum) % blocks_) * 2 + Count{held_out};
      with_best_instructions([&] {
        visit(at, std::span(cases_.data() + starts_[cell], cases_.data() + starts_[cell + 1]),
              &model.users[at * user_rows_ * model.width], items_at(at + stratum));
      });
    });
    std::vector<std::span<const std::byte>> sends(comm.size());
    std::vector<std::span<std::byte>> receives(comm.size());
    if (!leaving.empty()) {
      std::copy_n(items_at(stratum), block_size, leaving.data());
      sends[owners.owner((mine_.begin + blocks_ - 1) % blocks_)] =
          std::as_bytes(std::span(leaving));
      receives[owners.owner(mine_.end % blocks_)] =
          std::as_writable_bytes(std::span(items_at(stratum), block_size));
    }
    comm.exchange(sends, receives);
  }
  std::rotate(model.items.begin(), items_at(blocks_), model.items.end());
}

std::vector<Strata::Errors> Strata::run_epoch(Factors& model, const FactorOptions& options) const {
  const double done =
      static_cast<double>(model.training_rmse.size()) / static_cast<double>(options.epochs);
  const auto rate = static_cast<float>(options.rate * (1 - done));
  const auto keep = static_cast<float>(1 - rate * options.regularisation);
  const std::size_t width = model.width;
  const auto pull_of = [&](const Exposure& weights, const Case& one) {
    return options.uses_exposure && one.exposure != 0
               ? dot(weights.data(), exposures_[one.exposure].data(), half_life_count)
               : 0;
  };
  Errors start;
  std::ranges::copy(model.influence, start.influence.begin());
  std::vector<Errors> errors(mine_.size(), start);
  for_each_stratum(model, false, [&](std::size_t at, auto cases, float* users, float* items) {
    Errors own = errors[at];
    for (const Case& one : cases) {
      float* const user = users + one.user * width;
      float* const item = items + one.item * width;
      const float error = one.value - predict(user, item, width) - pull_of(own.influence, one);
      own.training += error * error;
      // One wild rating must not throw its user and its item off.
      const float step = rate * std::clamp(error, -4.0F, 4.0F);
      descend(user, item, width, step, keep);
      if (!options.uses_exposure || one.exposure == 0) continue;
      const Exposure& exposure = exposures_[one.exposure];
      own.influence +=
          exposure * (step / (1 + dot(exposure.data(), exposure.data(), half_life_count)));
    }
    errors[at] = own;
  });
  Exposure mean{};
  for (const Errors& block : graph_->comm().concatenate(errors))
    mean += block.influence * (1 / static_cast<float>(blocks_));
  std::ranges::copy(mean, model.influence.begin());
  for_each_stratum(model, true, [&](std::size_t at, auto cases, float* users, float* items) {
    for (const Case& one : cases) {
      const float guess =
          predict(users + one.user * width, items + one.item * width, width) + pull_of(mean, one);
      errors[at].held_out.add(std::pow(rating(guess) - mean_ - deviation_ * one.value, 2), 1);
    }
  });
  return graph_->comm().concatenate(errors);
}

Factors Strata::train(const FactorOptions& options) const {
  const std::size_t width = options.factors + 1;
  Factors model{width, start_factors(user_rows_, width, 1), start_factors(item_rows_, width, 2)};
  Supersteps steps(*graph_, "factors");
  steps.keep("users", model.users);
  steps.keep("items", model.items);
  steps.keep("influence", model.influence);
  steps.keep("training_rmse", model.training_rmse);
  steps.keep("held_out_rmse", model.held_out_rmse);
  steps.run([&] {
    Errors all;
    for (const Errors& block : run_epoch(model, options)) {
      all.training += block.training;
      all.held_out.sum += block.held_out.sum;
      all.held_out.squares += block.held_out.squares;
    }
    if (!std::isfinite(all.training + all.held_out.squares))
      throw Error(Status::not_converged, "the factors have diverged; give a lower --rate");
    const auto tested = static_cast<double>(std::max<Count>(held_out(), 1));
    const double mean = all.held_out.sum / tested;
    const Estimate squared = Estimate::around(
        mean, Intervals(held_out()).margin(all.held_out.squares - mean * mean * tested) / tested);
    model.rmse = {std::sqrt(squared.value), std::sqrt(squared.low), std::sqrt(squared.high)};
    model.held_out_rmse.push_back(model.rmse.value);
    model.training_rmse.push_back(deviation_ *
                                  std::sqrt(all.training / static_cast<double>(counts_[0])));
    steps.set_progress(static_cast<double>(model.training_rmse.size()) /
                       static_cast<double>(options.epochs));
    return model.training_rmse.size() < options.epochs;
  });
  return model;
}

}  // namespace sixhop
