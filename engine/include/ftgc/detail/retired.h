#pragma once

#include <cstddef>
#include <memory>

namespace ftgc::detail {

// The start of a block from malloc that lock-free readers may be looking at.
struct Retirable {
  void (*destroy)(Retirable*) noexcept = nullptr;
  size_t bytes = 0;
  Retirable* next_retired = nullptr;
};

// For std::free. Throws std::bad_alloc.
void* allocate_zeroed(size_t bytes);

// Destroys a block that can no longer be found, once the readers have passed. It may destroy
// earlier blocks, and so run the destructors of keys. The thread must be attached.
void retire(Retirable* block) noexcept;

struct Retire {
  void operator()(Retirable* block) const noexcept { retire(block); }
};

// Declare it before a lock, so that it retires its block after the unlock.
using Retiring = std::unique_ptr<Retirable, Retire>;

}  // namespace ftgc::detail
