// A self-contained HTML page that steps through a scene.
#pragma once

#include "experiments/cli/lab/frames.h"

namespace cli::lab {

class Page {
 public:
  // Throws a Mistake if the page would grow beyond its limits.
  void add(const Step& step);

  std::string html(const std::string& title, const std::vector<std::string>& source) const;

 private:
  std::vector<Frame> frames_;
  Picture last_;
  std::size_t steps_ = 0;
};

}  // namespace cli::lab
