// What the adapter needs of the interpreter around it.
#pragma once

#include <Python.h>

namespace bench {
class PauseLog;
}

namespace bench::cpython {

// Call once, before the rest. It logs whole collections as `gc.callbacks` sees them, which is
// longer than the world stands still.
void prepare_interpreter(PauseLog& pauses);

// Calls an empty Python function. Automatic collections, merges of queued counts, hand-overs of the
// GIL and other threads' pauses happen only at the eval breaker, which only bytecode checks.
void check_eval_breaker();

// A set that `sys` holds. The free-threaded collector marks from `sys` first, and then skips what
// it marked.
PyObject* roots();

void collect_all();

}  // namespace bench::cpython
