#pragma once

#include <cstdint>
#include <string>

namespace cli::lab {

struct Played {
  std::string scene;
  std::string transcript;
};

// Makes up a scene while it runs on the engine, so that each step is valid. It keeps clear of the
// differences that docs/python.md lists, unless `revive_watched` lets it into one.
Played play_random_scene(uint64_t seed, bool revive_watched = false);

}  // namespace cli::lab
