#pragma once

#include <string>
#include <vector>

namespace sixhop {

struct Series {
  std::string name;  ///< shown in the legend, unless it is empty
  std::vector<double> x;
  std::vector<double> y;
  /// The ends of error bars, or nothing.
  std::vector<double> low;
  std::vector<double> high;
  bool is_line = false;  ///< among the marks of a log-log plot
};

struct Plot {
  enum class Style : std::uint8_t {
    counts,   ///< whole numbers along x; short series get a mark at each point
    curves,   ///< lines only
    log_log,  ///< marks only; points that are not above zero are left out
  };

  std::string name;
  std::string title;
  std::string x_label;
  std::string y_label;
  Style style = Style::counts;
  std::vector<Series> series;
  /// If set, it is drawn already, and only its name counts. The first rank writes it.
  std::string svg;
};

[[nodiscard]] std::string draw_svg(Plot plot);

}  // namespace sixhop
