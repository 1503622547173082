#pragma once

#include <string_view>

#include "sixhop/io/load_options.hpp"

namespace sixhop {

/// Reads the times of events, in seconds, and says which events count and for how much.
class EventClock {
 public:
  /// Throws if `since` or `until` is no time.
  explicit EventClock(const EventOptions& options);

  /// Throws `BadLine`, also on a time that could be misread beside the options.
  [[nodiscard]] double read(std::string_view text) const;
  [[nodiscard]] bool admits(double time) const { return time >= since_ && time < until_; }

  /// In the form that the bounds were given.
  [[nodiscard]] std::string show(double time) const;

  /// Ages count back from `until`, or else from a time that the caller must find and set.
  [[nodiscard]] bool needs_present() const { return half_life_s_ && present_ == infinity; }
  void set_present(double time) { present_ = time; }
  [[nodiscard]] double decay(double time) const;

 private:
  struct Time {
    double seconds;
    bool is_date;
  };

  [[nodiscard]] Time parse(std::string_view text) const;
  [[nodiscard]] double read_bound(std::string_view option, const std::string& text);

  std::optional<std::string> pattern_;
  std::optional<double> unit_s_;
  std::optional<double> half_life_s_;
  bool has_date_bound_ = false;
  bool has_small_bound_ = false;
  double since_ = -infinity;
  double until_ = infinity;
  double present_ = infinity;
};

}  // namespace sixhop
