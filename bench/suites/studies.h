// Workloads that each answer one question about ftgc. No peer compiles this file.
#pragma once

#include "bench/harness/workload.h"
#include "bench/larger/document.h"
#include "bench/larger/interpreter.h"
#include "bench/larger/server.h"
#include "bench/larger/shared_graph.h"
#include "bench/studies/build_heap.h"
#include "bench/studies/convoy.h"
#include "bench/studies/lifetimes.h"
#include "bench/studies/sharing.h"
#include "bench/studies/steady_garbage.h"

namespace bench {

inline void add_studies(Suite& suite) {
  using namespace studies;
  suite.insert(suite.end(),
               {SteadyGarbage::describe(), BuildHeap::describe(), Sharing::describe(),
                Convoy::describe(), Lifetimes<larger::Document>::describe("lifetimes_document"),
                Lifetimes<larger::Server>::describe("lifetimes_server"),
                Lifetimes<larger::SharedGraph>::describe("lifetimes_shared_graph"),
                Lifetimes<larger::Interpreter>::describe("lifetimes_interpreter")});
}

}  // namespace bench
