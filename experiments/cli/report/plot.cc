#include "experiments/cli/report/plot.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "experiments/cli/report/gnuplot.h"
#include "experiments/cli/report/scale.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

using Kind = View::Kind;

constexpr double page_width = 960;
constexpr double line_height = 20;
constexpr double bar_height = 11;

// The first seven are Okabe and Ito's, which readers with colour blindness can tell apart.
constexpr std::array colours = {"#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7",
                                "#56b4e9", "#333333", "#882255", "#999933", "#999999"};
constexpr std::size_t variant_styles = 3;
constexpr std::array markers = {7, 5, 9, 13, 11, 6, 4};

double width(const std::string& text) {
  return static_cast<double>(width_of(text)) * Gnuplot::character_width;
}

std::string colour(std::size_t style) {
  return absl::StrFormat("lc rgb '%s'", colours[style % colours.size()]);
}

// Where the key and the panels go.
struct Layout {
  explicit Layout(const Chart& chart) {
    double x = 16;
    for (const std::string& name : chart.series) {
      if (chart.series.size() == 1 && name.empty()) break;
      if (key.empty() || x + width(name) + 14 > page_width) x = 16, top += line_height;
      key.emplace_back(x, top - line_height / 2);
      x += width(name) + 36;
    }
    const std::size_t panels = chart.panels.size();
    columns = std::min<std::size_t>(panels, panels == 4 || chart.kind == Kind::bars ? 2 : 3);
    height = columns == 3 ? 230 : 290;
    if (chart.kind == Kind::bars) fit_bars(chart);
    rows = (panels + columns - 1) / columns;
  }

  void fit_bars(const Chart& chart) {
    std::size_t categories = 0;
    for (const Panel& panel : chart.panels) {
      categories = std::max(categories, panel.ticks.size());
      for (const auto& [x, name] : panel.ticks) left = std::max(left, width(name) + 16);
    }
    left = std::min(left, page_width / 2);
    if (left > 240) columns = 1;
    const double slots = std::max(2.0, static_cast<double>(chart.series.size() + 1));
    height = static_cast<double>(categories) * slots * bar_height + 60;
  }

  double bottom() const { return top + static_cast<double>(rows) * height; }

  std::vector<std::pair<double, double>> key;
  double top = 6;
  double left = 52;  // of each panel's frame
  double height = 0;
  std::size_t columns = 1;
  std::size_t rows = 1;
};

class Drawing {
 public:
  Drawing(const Chart& chart, std::vector<std::size_t> styles)
      : chart_(chart),
        bars_(chart.kind == Kind::bars),
        styles_(std::move(styles)),
        layout_(chart),
        script_(page_width, layout_.bottom() + line_height) {}

  std::string svg() {
    script_.line("unset key; set border 3 lc rgb '#888888'; set errorbars 0.6");
    script_.line("set tics out nomirror scale 0.4, 0 textcolor rgb '#333333'");
    script_.line("set xtics offset 0, 0.4");
    script_.line("set grid %s lt 1 lc rgb '#e6e6e6'", bars_ ? "xtics" : "ytics");
    script_.line("set style fill solid noborder");
    write_key_and_titles();
    for (std::size_t i = 0; i < chart_.panels.size(); ++i) {
      write_panel(chart_.panels[i], i / layout_.columns, i % layout_.columns);
      script_.line("unset label; unset arrow; unset object");
    }
    return script_.draw();
  }

 private:
  std::string marker(std::size_t series) const {
    const std::size_t style = styles_[series];
    return absl::StrFormat("pt %d ps %.1f %s", bars_ ? 5 : markers[style % markers.size()],
                           bars_ ? 1 : 0.7, colour(style));
  }

  void write_key_and_titles() {
    for (std::size_t i = 0; i < layout_.key.size(); ++i) {
      const std::string& name = chart_.series[i];
      script_.line("set label %s at %s point %s offset 1, -0.2",
                   script_.text(name.empty() ? "default" : name),
                   script_.at(layout_.key[i].first, layout_.key[i].second), marker(i));
    }
    script_.line("set label %s at %s center", script_.text(bars_ ? chart_.y_title : chart_.x_title),
                 script_.at(page_width / 2, layout_.bottom() + 6));
    if (bars_) return;
    script_.line("set label %s at %s center rotate",
                 script_.text(width(chart_.y_title) < layout_.bottom() ? chart_.y_title : ""),
                 script_.at(10, (layout_.top + layout_.bottom()) / 2));
  }

  void write_scale(const char* axis, const Scale& scale) {
    Names ticks;
    for (const auto& [value, name] : scale.ticks) {
      ticks.push_back(absl::StrFormat("%s %.9e", script_.text(name), value));
    }
    script_.line("set %srange [%.9e:%.9e]", axis, scale.low, scale.high);
    if (scale.log) script_.line("set logscale %s", axis);
    script_.line("set %stics (%s)", axis, absl::StrJoin(ticks, ", "));
  }

  Scale scale_of(const Panel& panel, Coordinate Dot::* coordinate, bool log) const {
    std::vector<double> values;
    for (const Dot& dot : panel.dots) {
      const auto& [value, interval] = dot.*coordinate;
      values.insert(values.end(), {value, interval.low, interval.high});
    }
    for (const Mark& mark : chart_.marks) {
      if (coordinate == &Dot::y && (!log || mark.value > 0)) values.push_back(mark.value);
    }
    return measured_scale(values, log);
  }

  void write_panel(const Panel& panel, std::size_t row, std::size_t column) {
    const double pitch = (page_width - 20) / static_cast<double>(layout_.columns);
    const double left = 20 + static_cast<double>(column) * pitch + layout_.left;
    const double right = left - layout_.left + pitch - 18;
    const double top = layout_.top + static_cast<double>(row) * layout_.height;
    script_.set_frame(left, top + 30, right, top + layout_.height - 30);
    script_.line("set label %s at %s center font ',13'", script_.text(panel.title),
                 script_.at((left + right) / 2, top + 12));

    const Scale measured = scale_of(panel, &Dot::y, chart_.log_y);
    write_scale(bars_ ? "x" : "y", measured);
    write_marks();
    if (bars_) {
      write_scale("y", {static_cast<double>(panel.ticks.size()) - 0.5, -0.5, false, panel.ticks});
      // A log scale has no zero for a bar to start from, but a ratio has its 1.
      plot_bars(panel, !chart_.log_y ? 0 : (chart_.is_ratio ? 1 : measured.low));
      return;
    }
    const Scale across =
        chart_.kind == Kind::scatter
            ? scale_of(panel, &Dot::x, chart_.log_x)
            : swept_scale(panel.ticks, chart_.log_x, (right - left) / Gnuplot::character_width);
    write_scale("x", across);
    if (chart_.shade_from && panel.ticks.rbegin()->first > *chart_.shade_from) {
      script_.line("set object rect from graph %f, 0 to graph 1, 1 behind fc rgb '#f4f1ea' lw 0",
                   std::max(0.0, across.share(*chart_.shade_from)));
    }
    plot_lines(panel);
  }

  void write_marks() {
    for (const Mark& mark : chart_.marks) {
      if (chart_.log_y && mark.value <= 0) continue;
      const auto end = [&](int side) {
        return bars_ ? absl::StrFormat("first %.9e, graph %d", mark.value, side)
                     : absl::StrFormat("graph %d, first %.9e", side, mark.value);
      };
      script_.line("set arrow from %s to %s nohead front dt %d lc rgb '#666666'", end(0), end(1),
                   mark.label.empty() ? 1 : 2);
      script_.line("set label %s at %s %s offset 0, 0.4 front font ',10' tc rgb '#555555'",
                   script_.text(mark.label), end(1), bars_ ? "center" : "right");
    }
  }

  static std::set<std::size_t> series_in(const Panel& panel) {
    std::set<std::size_t> all;
    for (const Dot& dot : panel.dots) all.insert(dot.series);
    return all;
  }

  void plot_lines(const Panel& panel) {
    Names plots;
    for (const std::size_t series : series_in(panel)) {
      script_.line("$series%d << END", series);
      for (const auto& [own, x, y] : panel.dots) {
        if (own != series) continue;
        script_.line("%.9e %.9e %.9e %.9e %.9e %.9e", x.value, y.value, x.interval.low,
                     x.interval.high, y.interval.low, y.interval.high);
      }
      script_.line("END");
      plots.push_back(absl::StrFormat(
          "$series%d using 1:2:%s %s, $series%d using 1:2 with lines lw 1.6 %s", series,
          chart_.kind == Kind::scatter ? "3:4:5:6 with xyerrorbars" : "5:6 with yerrorbars",
          marker(series), series, colour(styles_[series])));
    }
    script_.line("plot %s", absl::StrJoin(plots, ", "));
  }

  void plot_bars(const Panel& panel, double base) {
    const auto count = static_cast<double>(chart_.series.size());
    const double thickness = 1 / (count + 1);
    Names plots;
    for (const std::size_t series : series_in(panel)) {
      script_.line("$series%d << END", series);
      for (const auto& [own, x, y] : panel.dots) {
        if (own != series) continue;
        const double middle = x.value + (static_cast<double>(series) - (count - 1) / 2) * thickness;
        script_.line("%.9e %f %.9e %f %f %.9e %.9e", y.value, middle, base,
                     middle - thickness * 0.45, middle + thickness * 0.45, y.interval.low,
                     y.interval.high);
      }
      script_.line("END");
      plots.push_back(
          absl::StrFormat("$series%d using 1:2:3:1:4:5 with boxxyerror %s, "
                          "$series%d using 1:2:6:7 with xerrorbars ps 0 lc rgb '#222222'",
                          series, colour(styles_[series]), series));
    }
    script_.line("plot %s", absl::StrJoin(plots, ", "));
  }

  const Chart& chart_;
  bool bars_;
  std::vector<std::size_t> styles_;  // of each series
  Layout layout_;
  Gnuplot script_;
};

}  // namespace

std::vector<std::size_t> Plotter::styles_for(const Names& series) {
  std::map<std::string, std::size_t> chosen;
  std::set<std::size_t> taken;
  for (const std::string& name : series) {
    const auto known = styles_.find(name);
    if (known != styles_.end() && taken.insert(known->second).second) chosen.insert(*known);
  }
  std::vector<std::size_t> styles;
  // Beside a known series, a new one does not take the colour of a variant that is absent.
  std::size_t next = chosen.empty() ? 0 : variant_styles;
  for (const std::string& name : series) {
    while (!chosen.contains(name)) {
      if (taken.insert(next).second) chosen[name] = next;
      ++next;
    }
    styles.push_back(chosen[name]);
  }
  styles_.merge(chosen);
  return styles;
}

std::string Plotter::svg(const Chart& chart) {
  return Drawing(chart, styles_for(chart.series)).svg();
}

}  // namespace cli
