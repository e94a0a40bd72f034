#pragma once

#include <ftgc/detail/header.h>
#include <ftgc/heap_graph.h>

namespace ftgc::detail {

// Copies the heap in a pause of its own. `name` is the caller's, for messages. Unless the reference
// `discounted` is a traced field, the graph does not count it.
HeapGraph take_graph(const char* name, Header* const* discounted = nullptr);

}  // namespace ftgc::detail
