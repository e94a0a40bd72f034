// What the adapter needs of the interpreter around it.
#pragma once

#include <Python.h>

#include "bench/harness/runtime.h"

namespace bench::cpython {

// Call once, before the rest.
void prepare_interpreter();

// Calls an empty Python function. Automatic collections, merges of queued counts and other threads'
// pauses happen only at the eval breaker, which only bytecode checks.
void check_eval_breaker();

// A set that `sys` holds. The collector marks from `sys` first, and then skips what it marked.
PyObject* roots();

void collect_all();

// Whole collections as `gc.callbacks` sees them, which is longer than the world stands still.
Pauses collection_times();

}  // namespace bench::cpython
