// Small cycles that own large buffers, left to automatic collection. Peak memory is the result.
#pragma once

#include <vector>

#include "bench/harness/escape.h"
#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

struct AbandonBuffers {
  struct Owner : ftgc::Object, ftgc::ExternalBytes {
    static constexpr std::size_t buffer_size = std::size_t{64} << 10;

    explicit Owner(bool declared) : ExternalBytes(declared ? buffer_size : 0) {}
    void trace(ftgc::Tracer& visit) { visit(self); }

    ftgc::Ref<Owner> self;
    std::vector<char> buffer =
        std::vector<char>(buffer_size, 1);  // written, so that it is resident
  };

  static Workload describe() {
    return {
        .name = "abandon_buffers",
        .about = "Abandon cycles that each own 64 KiB outside the heap; see peak memory",
        .unit = "buffer",
        .parameters = {size_parameter("buffers", 2000, 1, 1e6, "Buffers"),
                       whole_parameter("declared", 1, 0, 1, "1 if ExternalBytes declares them")},
        .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t buffers = trial.whole("buffers");
    const bool declared = trial.whole("declared") == 1;
    trial.time(buffers, [&] {
      for (std::size_t i = 0; i < buffers; ++i) {
        const auto owner = ftgc::make<Owner>(declared);
        owner->self = owner;
        escape(owner->buffer.data());
      }
      ftgc::collect();
    });
    trial.expect_live_objects(0);
  }
};

}  // namespace bench
