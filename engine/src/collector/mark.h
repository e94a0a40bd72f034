#pragma once

#include "collector/marks.h"

namespace ftgc::detail {

// When a weak-keyed map keeps a value alive.
enum class Ephemerons {
  strong,    // whenever the map is reachable
  if_known,  // if its key is known to be reachable by the time the map is traced
  complete,  // or becomes so later. On one thread: two could each miss the other's half
};

// Blackens the set's grey objects, and every white one that they reach. It does not allocate.
void mark_reachable(PageSet set, Ephemerons ephemerons, unsigned workers) noexcept;

}  // namespace ftgc::detail
