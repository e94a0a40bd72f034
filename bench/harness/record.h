// An object whose shape is known only at run time, as in a replayed heap.
#pragma once

#include <cstddef>

#include "bench/harness/runtime.h"

namespace bench {

template <class R>
struct Record : R::Object {
  explicit Record(std::size_t slot_count, std::size_t payload_bytes = 0)
      : slots(slot_count), payload(payload_bytes) {}
  void trace(Tracer<R>& visit) { visit(slots); }

  Array<R, Ref<R, Record>> slots;
  Array<R, std::byte> payload;
};

}  // namespace bench
