#pragma once

#include <cstddef>
#include <cstdint>

#include <ftgc/detail/header.h>

#include "memory/heap.h"

namespace ftgc::detail {

// The cells of dead published objects, kept until no lock-free load can still be looking at them.
// A load therefore finds the object that it read the address of, or a header that refuses it.
class Limbo {
 public:
  // From the thread that owns this limbo, while attached.
  void add(Header* cell) noexcept;

  // Waits for the loads in flight, and frees everything.
  void drain() noexcept;

  // Frees everything. In a pause, no load is in flight.
  void drain_in_pause() noexcept;

  InTransit in_transit;

 private:
  bool seal() noexcept;
  void free_all(CellChain& cells) noexcept;

  CellChain open_;
  size_t open_bytes_ = 0;
  size_t next_attempt_ = 0;
  CellChain sealed_;  // no load that began at or after `sealed_epoch_` can find these
  uint64_t sealed_epoch_ = 0;
};

// Lets the first reclamation be quick. It is cheap only while the process has one thread.
void prepare_limbo() noexcept;

}  // namespace ftgc::detail
