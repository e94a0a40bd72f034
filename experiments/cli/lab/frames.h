// What a page shows: a frame for each step, and for each phase of a collection.
#pragma once

#include "experiments/cli/lab/lab.h"

namespace cli::lab {

struct Frame {
  int line = 0;
  std::string title;
  std::string phase = {};  // of a collection
  std::string caption = {};
  std::vector<std::string> output = {};
  Picture picture;
};

// The engine allows no look inside its pause. So the phases are worked out from its graphs before
// and after, and from the finalizers that it ran.
std::vector<Frame> frames_of(const Picture& before, const Step& step);

}  // namespace cli::lab
