#pragma once

#include <ftgc/detail/header.h>

namespace ftgc::detail {

// The half of a scheme that is not inline. Each variant defines these in a file of its own.
struct SlowPaths {
  static void retain_slow(Header* object) noexcept;
  static void release_slow(Header* object) noexcept;
  static bool try_retain_published(Header* object) noexcept;
  static void disown(Header* object) noexcept;
  static void pin(Header* object) noexcept;
  static void unpin(Header* object) noexcept;
};

}  // namespace ftgc::detail
