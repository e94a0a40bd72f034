// The words above a figure, a table or an answer.
#pragma once

#include "experiments/cli/result/result.h"

namespace cli {

struct Caption {
  std::string text;
  std::string detail;  // the measure, what all the points share, and any limit
};

Caption caption_of(const Result& result, const View& view);

}  // namespace cli
