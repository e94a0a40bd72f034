// Gives each object one cell of a grid for as long as it is drawn, so that nothing moves.
#pragma once

#include "experiments/cli/lab/frames.h"

namespace cli::lab {

struct Cell {
  int column = 0;
  int row = 0;

  auto operator<=>(const Cell&) const = default;
};

struct Layout {
  std::map<int, Cell> cells;  // by id
  int columns = 1;
  int rows = 1;
};

Layout lay_out(const std::vector<Frame>& frames);

}  // namespace cli::lab
