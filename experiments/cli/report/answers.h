// What the measurements say to a [[section.answer]] or a [[section.table]].
#pragma once

#include "experiments/cli/report/document.h"
#include "experiments/cli/result/result.h"

namespace cli {

Grid answer(const Result& result, const View& view);

// With `versus`, the table is followed by the means, the wins and the losses.
Document table(const Result& result, const View& view);

// The main measures of every point.
Grid every_point(const Result& result);

}  // namespace cli
