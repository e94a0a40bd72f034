#pragma once

#include <cstddef>
#include <cstdint>

#include <ftgc/detail/header.h>
#include <ftgc/detail/retired.h>

#include "memory/heap.h"

namespace ftgc::detail {

// The cells of dead published objects, and the containers' old buffers, kept until no lock-free
// load can still be looking at them. A load therefore finds the object that it read the address of,
// or a header that refuses it.
class Limbo {
 public:
  // From the thread that owns this limbo, while attached.
  void add(Header* cell) noexcept;
  void add(Retirable* block) noexcept;

  // Waits for the loads in flight, and frees everything.
  void drain() noexcept;

  // In a pause no load is in flight, so the cells go at once. The blocks can have destructors, and
  // wait for their thread.
  void drain_in_pause() noexcept;

  InTransit in_transit;
  Relaxed<size_t> retired_bytes;

 private:
  struct Batch {
    bool empty() const { return cells.count == 0 && blocks == nullptr; }

    CellChain cells;
    Retirable* blocks = nullptr;
    size_t bytes = 0;
    uint64_t epoch =
        0;  // once sealed: no load that began at or after it can find these; zero if none can
  };

  void reclaim() noexcept;
  bool seal() noexcept;
  void free_sealed() noexcept;
  void free_cells(CellChain cells) noexcept;

  Batch open_;
  Batch sealed_;
  size_t last_attempt_ = 0;  // the open batch's bytes then
};

// Returns when every Reading that is open now has ended.
void wait_for_readers() noexcept;

// Lets the first reclamation be quick. It is cheap only while the process has one thread.
void prepare_limbo() noexcept;

}  // namespace ftgc::detail
