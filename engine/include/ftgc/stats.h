#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <string_view>

#include <ftgc/detail/build.h>
#include <ftgc/record.h>

namespace ftgc {

// "biased", "atomic" or "gil".
inline constexpr std::string_view variant = FTGC_QUOTE(FTGC_VARIANT);

struct GenerationStats {
  size_t collections = 0;
  size_t collected = 0;
  size_t examined = 0;
};

struct Stats {
  size_t live_objects = 0;     // made and not yet freed, so garbage that awaits a collection too
  size_t live_bytes = 0;       // their cells
  size_t committed_bytes = 0;  // pages in use, and empty ones not yet returned to the system
  size_t external_bytes = 0;   // declared through ExternalBytes; the containers' buffers too
  size_t retired_bytes = 0;    // old buffers that lock-free readers may still be looking at
  size_t frozen_objects = 0;
  size_t collections = 0;
  size_t collected = 0;
  size_t examined = 0;
  std::array<GenerationStats, oldest_age + 1> generations = {};  // by Collection::generation
  size_t pauses = 0;
  size_t pauses_called_off = 0;
  std::chrono::nanoseconds total_pause{};  // each from the request until the threads are let go
  std::chrono::nanoseconds longest_pause{};
};

// Callable on any thread. It stops nobody and changes nothing, so the figures are exact only while
// no other thread makes or frees objects. It reads a word for each 16 KiB of heap.
Stats stats();

}  // namespace ftgc
