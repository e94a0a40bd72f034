// What the statements that only look at the heap print.
#pragma once

#include "experiments/cli/lab/picture.h"

namespace cli::lab {

std::string count_of(const Figure& figure);
std::string counts_of(const Figure& figure);
std::string why_alive(const Picture& picture, int id);
std::vector<std::string> every_object(const Picture& picture);
std::vector<std::string> generations(const Picture& picture);

}  // namespace cli::lab
