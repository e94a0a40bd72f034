// What a replay worker tells the command, and what `--json` prints.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>

namespace cli {

struct ReplayResult {
  std::string variant;
  std::size_t copies = 0;
  std::size_t objects = 0;
  std::size_t edges = 0;
  std::size_t freed_by_count = 0;
  std::size_t collected = 0;

  double build_ns = 0;
  double live_collection_ns = 0;
  double live_pause_ns = 0;
  double drop_ns = 0;
  double garbage_collection_ns = 0;
  double garbage_pause_ns = 0;
  std::size_t peak_bytes = 0;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReplayResult, variant, copies, objects, edges, freed_by_count,
                                   collected, build_ns, live_collection_ns, live_pause_ns, drop_ns,
                                   garbage_collection_ns, garbage_pause_ns, peak_bytes)

}  // namespace cli
