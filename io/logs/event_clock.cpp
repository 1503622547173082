#include "sixhop/io/logs/event_clock.hpp"

#include <absl/time/time.h>

#include <cmath>

#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

/// Seconds since 1970 fall here from 1973 on. Milliseconds, years and spreadsheets' days do not.
bool may_be_epoch_seconds(double number) { return number >= 1e8 && number < 1e11; }

std::optional<double> parse_pattern(const std::string& pattern, std::string_view text) {
  absl::Time time;
  if (!absl::ParseTime(pattern, {text.data(), text.size()}, &time, nullptr)) return std::nullopt;
  const double seconds = absl::ToDoubleSeconds(time - absl::UnixEpoch());
  return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

/// Dates that can be read only one way: the year first, or day.month.year.
std::optional<double> parse_plain_date(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size() - 1);
  const char mark = text[digits];
  const std::size_t size = std::min(text.find_first_of("T "), text.size());
  std::string pattern;
  if (digits == 4 && (mark == '-' || mark == '/' || mark == '.')) {
    pattern = fmt::format("%Y{0}%m{0}%d", mark);
  } else if (digits <= 2 && mark == '.' && size >= 8 && text[size - 5] == '.') {
    pattern = "%d.%m.%Y";
  } else {
    return std::nullopt;
  }
  if (size == text.size()) return parse_pattern(pattern, text);
  pattern += text[size];
  if (text.ends_with(" UTC")) text.remove_suffix(4);
  for (const char* const clock : {"%H:%M:%E*S", "%H:%M:%E*S %Ez", "%H:%M", "%H:%M %Ez"}) {
    if (const std::optional<double> seconds = parse_pattern(pattern + clock, text)) return seconds;
  }
  return std::nullopt;
}

}  // namespace

EventClock::EventClock(const EventOptions& options) : half_life_s_(options.half_life_s) {
  if (options.time_format == "s" || options.time_format == "ms") {
    unit_s_ = options.time_format == "s" ? 1 : 1e-3;
  } else {
    pattern_ = options.time_format;
  }
  if (options.since) since_ = read_bound("--since", *options.since);
  if (options.until) until_ = present_ = read_bound("--until", *options.until);
  if (since_ >= until_) throw bad_input("--since must be before --until");
}

double EventClock::read_bound(std::string_view option, const std::string& text) try {
  const std::optional<double> date = text.empty() ? std::nullopt : parse_plain_date(text);
  const Time time = date ? Time{*date, true} : parse(text);
  has_date_bound_ |= time.is_date;
  has_small_bound_ |= !time.is_date && !unit_s_ && !may_be_epoch_seconds(time.seconds);
  return time.seconds;
} catch (const BadLine& fault) {
  throw bad_input("{}: {}", option, fault.what());
}

EventClock::Time EventClock::parse(std::string_view text) const {
  if (pattern_) {
    if (const std::optional<double> seconds = parse_pattern(*pattern_, text))
      return {*seconds, true};
    throw BadLine(
        fmt::format("the time {} does not fit {}", in_quotes(text), in_quotes(*pattern_)));
  }
  if (looks_numeric(text)) return {parse_real(text, false) * unit_s_.value_or(1), false};
  if (const auto seconds = text.empty() ? std::nullopt : parse_plain_date(text))
    return {*seconds, true};
  throw BadLine(fmt::format(
      "{} is no time that can be read only one way; give --time-format, such as '%d/%m/%Y %H:%M'",
      in_quotes(text)));
}

double EventClock::read(std::string_view text) const {
  const Time time = parse(text);
  if (time.is_date && has_small_bound_) {
    throw BadLine(fmt::format("the time {} is a date, so give --since and --until as dates too",
                              in_quotes(text)));
  }
  const bool unit_is_doubtful =
      has_date_bound_ ? !may_be_epoch_seconds(time.seconds) : half_life_s_ && time.seconds >= 1e11;
  if (!time.is_date && !unit_s_ && unit_is_doubtful) {
    throw BadLine(
        fmt::format("the time {} does not look like seconds since 1970; give "
                    "--time-format s, ms or a pattern such as %Y%m%d",
                    in_quotes(text)));
  }
  return time.seconds;
}

std::string EventClock::show(double time) const {
  if (!has_date_bound_) return fmt::format("{}", time / unit_s_.value_or(1));
  return absl::FormatTime("%Y-%m-%d %H:%M:%S", absl::UnixEpoch() + absl::Seconds(time),
                          absl::UTCTimeZone());
}

double EventClock::decay(double time) const {
  return half_life_s_ ? std::exp2((time - present_) / *half_life_s_) : 1;
}

}  // namespace sixhop
