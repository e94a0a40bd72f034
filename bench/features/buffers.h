// Small cycles that own large buffers, left to automatic collection. Peak memory is the result.
#pragma once

#include <vector>

#include "bench/harness/trial.h"
#include "bench/micro/repeat.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

struct BufferOwner : ftgc::Object, ftgc::ExternalBytes {
  static constexpr std::size_t buffer_size = std::size_t{64} << 10;

  explicit BufferOwner(bool declared) : ExternalBytes(declared ? buffer_size : 0) {}
  void trace(ftgc::Tracer& visit) { visit(self); }

  ftgc::Ref<BufferOwner> self;
  std::vector<char> buffer = std::vector<char>(buffer_size, 1);  // written, so that it is resident
};

template <bool declared>
void abandon_buffers(Trial& trial) {
  trial.time(trial.size(), [&] {
    for (std::size_t i = 0; i < trial.size(); ++i) {
      const auto owner = ftgc::make<BufferOwner>(declared);
      owner->self = owner;
      escape(owner->buffer.data());
    }
    ftgc::collect();
  });
  trial.expect_live_objects(0);
}

}  // namespace bench
