// Workloads the size of a small program, for every runtime that can run them.
#pragma once

#include "bench/harness/workload.h"
#include "bench/larger/document.h"
#include "bench/larger/interpreter.h"
#include "bench/larger/pipeline.h"
#include "bench/larger/replay.h"
#include "bench/larger/server.h"
#include "bench/larger/shared_graph.h"

namespace bench {

template <Runtime R>
void add_larger(Suite& suite) {
  using namespace larger;
  add<R, Document, Server, Pipeline, SharedGraph, Interpreter, InterpreterDeferred,
      InterpreterImmortal, ReplayLive, ReplayGarbage>(suite);
}

}  // namespace bench
