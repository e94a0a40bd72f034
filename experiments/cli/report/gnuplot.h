// A gnuplot script that draws one SVG image. Lengths are in pixels, from the top left corner.
#pragma once

#include <absl/strings/str_format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace cli {

struct GnuplotFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Gnuplot {
 public:
  static constexpr double character_width = 6.9;

  Gnuplot(double width, double height) : width_(width), height_(height) {}

  template <class... Arguments>
  void line(const absl::FormatSpec<Arguments...>& format, const Arguments&... arguments) {
    absl::StrAppendFormat(&script_, format, arguments...);
    script_ += '\n';
  }

  // A quoted stand-in, which `draw` replaces in the image. Gnuplot runs commands in backquotes and
  // takes the label of a tick for a format, so it never sees the text itself.
  std::string text(const std::string& words);

  std::string at(double x, double y) const;
  void set_frame(double left, double top, double right, double bottom);

  std::string draw() const;

 private:
  double width_;
  double height_;
  std::string script_;
  std::vector<std::string> texts_;
};

}  // namespace cli
