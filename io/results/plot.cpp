#include "sixhop/io/results/plot.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_replace.h>
#include <plplot.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <set>

#include "sixhop/engine/error.hpp"
#include "sixhop/engine/types.hpp"
#include "sixhop/io/json.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

/// Large enough for one column of a paper.
constexpr double text_height = 4.2;

enum Colour : PLINT { paper, ink, grid, first_series };

// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<PLINT, 10> palette{0xffffff, 0x222222, 0xe4e4e4, 0x0072b2, 0xd55e00,
                                        0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};
constexpr std::size_t series_colours = palette.size() - first_series;

PLINT colour_of(std::size_t series) {
  return first_series + static_cast<PLINT>(series % series_colours);
}
PLINT dashes_of(std::size_t series) { return 1 + static_cast<PLINT>(series / series_colours % 8); }

/// PLplot obeys '#' in text, and gives up on bytes that are not UTF-8.
std::string as_label(const std::string& text) {
  return absl::StrReplaceAll(as_unicode(printable(text)), {{"#", "##"}});
}

/// Writes 2500000 as 2.5M. `logarithmic` is a `bool`.
void label_tick(PLINT /*axis*/, PLFLT value, char* label, PLINT length, PLPointer logarithmic) {
  const auto write = [&](const std::string& text) {
    label[text.copy(label, static_cast<std::size_t>(length - 1))] = '\0';
  };
  if (*static_cast<bool*>(logarithmic)) {
    if (value < -2.5) return write(fmt::format("10#u−{:.0f}#d", -value));
    value = std::pow(10, value);
  }
  constexpr std::array suffixes{"", "k", "M", "G", "T", "P", "E"};
  std::size_t suffix = 0;
  for (; value > 999.9 && suffix + 1 < suffixes.size(); ++suffix) value /= 1000;
  write(fmt::format("{:.4g}{}", std::abs(value) < 1e-9 ? 0 : value, suffixes.at(suffix)));
}

/// On logarithmic scales, with one mark for any that would fall on the same spot.
Series to_logarithms(const Series& series) {
  Series kept{.name = series.name, .is_line = series.is_line};
  std::set<std::array<long, 2>> spots;
  for (std::size_t at = 0; at < series.x.size(); ++at) {
    const double x = std::log10(series.x[at]);
    const double y = std::log10(series.y[at]);
    if (!std::isfinite(x + y) || !spots.insert({std::lround(70 * x), std::lround(70 * y)}).second)
      continue;
    kept.x.push_back(x);
    kept.y.push_back(y);
  }
  return kept;
}

/// Long series are thinned to what a page can show.
std::vector<double> coordinates(const std::vector<double>& values, bool keeps_all) {
  if (keeps_all) return values;
  constexpr std::size_t most_points = 2000;
  std::vector<double> kept(std::min(values.size(), most_points));
  for (std::size_t at = 0; at < kept.size(); ++at) {
    kept[at] = values[at * (values.size() - 1) / std::max<std::size_t>(kept.size() - 1, 1)];
  }
  return kept;
}

/// The whole decades that hold one coordinate of all series.
std::array<double, 2> decades(const Plot& plot, std::vector<double> Series::* coordinate) {
  double low = infinity;
  double high = -infinity;
  for (const Series& series : plot.series) {
    for (const double value : series.*coordinate) {
      low = std::min(low, std::floor(value + 1e-9));
      high = std::max(high, std::ceil(value - 1e-9));
    }
  }
  return low > high ? std::array{0.0, 1.0} : std::array{low, std::max(high, low + 1)};
}

void draw_axes(const Plot& plot) {
  bool logarithmic = plot.style == Plot::Style::log_log;
  double right = 1;
  double top = 0;
  std::size_t longest = 0;
  for (const Series& series : plot.series) {
    for (const double x : series.x) right = std::max(right, x);
    for (const double y : series.high.empty() ? series.y : series.high) top = std::max(top, y);
    longest = std::max(longest, series.name.size());
  }
  top = top > 0 ? top : 1;
  // A falling tail leaves room for its legend.
  const double legend =
      longest > 0 && !logarithmic ? std::min(0.45, 0.05 + 0.014 * static_cast<double>(longest)) : 0;
  plvpor(0.155, 0.96 - legend, 0.16, 0.89);
  const double margin = plot.style == Plot::Style::curves ? 0 : 0.04;
  if (logarithmic) {
    const auto [x_low, x_high] = decades(plot, &Series::x);
    const auto [y_low, y_high] = decades(plot, &Series::y);
    plwind(x_low - margin * (x_high - x_low), x_high + margin * (x_high - x_low),
           y_low - margin * (y_high - y_low), y_high + margin * (y_high - y_low));
  } else {
    plwind(-margin * right, (1 + margin) * right, 0, 1.05 * top);
  }
  const bool whole = plot.style == Plot::Style::counts;
  const double x_step = logarithmic || (whole && right <= 15) ? 1 : 0;
  const double y_step = logarithmic || (whole && top >= 1 && top <= 5) ? 1 : 0;
  plslabelfunc(label_tick, &logarithmic);
  plcol0(grid);
  plbox("g", x_step, 0, "g", y_step, 0);
  plcol0(ink);
  plbox(logarithmic ? "bintosl" : "bintox", x_step, 0, logarithmic ? "bintovsl" : "bintovx", y_step,
        0);
  plslabelfunc(nullptr, nullptr);
  plmtex("b", 3.6, 0.5, 0.5, as_label(plot.x_label).c_str());
  plmtex("l", 5.9, 0.5, 0.5, as_label(plot.y_label).c_str());
  plschr(0, 1.15);
  plmtex("t", 1.4, 0, 0, as_label(plot.title).c_str());
  plschr(0, 1);
}

void draw_series(const Series& series, Plot::Style style) {
  const bool logarithmic = style == Plot::Style::log_log;
  const std::vector<double> x = coordinates(series.x, logarithmic);
  const std::vector<double> y = coordinates(series.y, logarithmic);
  const auto count = static_cast<PLINT>(x.size());
  const bool is_short = style == Plot::Style::counts && count <= 60;
  plwidth(1);
  if (!series.low.empty()) {
    const std::vector<double> low = coordinates(series.low, logarithmic);
    const std::vector<double> high = coordinates(series.high, logarithmic);
    if (is_short) {
      plerry(count, x.data(), low.data(), high.data());
    } else {
      plwidth(0.5);
      plline(count, x.data(), low.data());
      plline(count, x.data(), high.data());
    }
  }
  plwidth(2);
  if (!logarithmic || series.is_line) plline(count, x.data(), y.data());
  plschr(0, 1.5);
  if ((logarithmic && !series.is_line) || is_short) plstring(count, x.data(), y.data(), "•");
  plschr(0, 1);
}

void draw_legend(const std::vector<Series>& series, bool inside) {
  std::vector<std::string> names;
  std::vector<PLINT> colours;
  std::vector<PLINT> dashes;
  for (std::size_t at = 0; at < series.size(); ++at) {
    names.push_back(as_label(series[at].name));
    colours.push_back(colour_of(at));
    dashes.push_back(dashes_of(at));
  }
  std::vector<const char*> texts(names.size());
  std::ranges::transform(names, texts.begin(), &std::string::c_str);
  const std::vector<PLINT> kinds(series.size(), PL_LEGEND_LINE);
  const std::vector<PLINT> inks(series.size(), ink);
  const std::vector<double> widths(series.size(), 2);
  double width = 0;
  double height = 0;
  pllegend(&width, &height, PL_LEGEND_NULL,
           inside ? PL_POSITION_LEFT | PL_POSITION_BOTTOM | PL_POSITION_INSIDE
                  : PL_POSITION_RIGHT | PL_POSITION_OUTSIDE,
           inside ? 0.05 : 0.01, inside ? 0.05 : 0, 0.05, paper, ink, 1, 0, 0,
           static_cast<PLINT>(series.size()), kinds.data(), 0.6, 0.9, 2.2, 0, inks.data(),
           texts.data(), nullptr, nullptr, nullptr, nullptr, colours.data(), dashes.data(),
           widths.data(), nullptr, nullptr, nullptr, nullptr);
}

}  // namespace

std::string draw_svg(Plot plot) {
  if (!plot.svg.empty()) return std::move(plot.svg);
  const bool logarithmic = plot.style == Plot::Style::log_log;
  if (logarithmic) std::ranges::transform(plot.series, plot.series.begin(), to_logarithms);
  char* bytes = nullptr;
  std::size_t size = 0;
  std::FILE* const file = open_memstream(&bytes, &size);
  if (file == nullptr) throw std::bad_alloc();
  const absl::Cleanup release = [&bytes] { std::free(bytes); };

  plsdev("svg");
  plsfile(file);
  plspage(0, 0, 720, 450, 0, 0);
  for (std::size_t at = 0; at < palette.size(); ++at) {
    plscol0(static_cast<PLINT>(at), palette[at] >> 16, palette[at] >> 8 & 255, palette[at] & 255);
  }
  plinit();
  pladv(0);
  plschr(text_height, 1);
  plsmaj(0, 0.6);
  plsmin(0, 0.8);
  draw_axes(plot);
  for (std::size_t at = 0; at < plot.series.size(); ++at) {
    plcol0(colour_of(at));
    pllsty(dashes_of(at));
    draw_series(plot.series[at], plot.style);
  }
  if (!plot.series.empty() && !plot.series[0].name.empty()) draw_legend(plot.series, logarithmic);
  plend1();  // closes the file
  return {bytes, size};
}

}  // namespace sixhop
