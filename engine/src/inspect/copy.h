#pragma once

#include <absl/functional/function_ref.h>
#include <ftgc/detail/type.h>
#include <ftgc/heap_graph.h>

#include "memory/arena.h"
#include "memory/layout.h"

// Reading the heap inside with_world_stopped, where no object is condemned.
namespace ftgc::detail {

// By rising address.
template <class Visit>
void for_each_object(Visit visit) {
  arena().for_each_page([&](const Page& page) { for_each_live(page, visit); });
}

// The nodes alone. Each counts all its references as from outside.
HeapGraph copy_objects();

struct RawEdge {
  Header* source = nullptr;
  Header* target = nullptr;
  const void* via = nullptr;  // the field of a strong edge, or the key of an ephemeron
  EdgeKind kind = EdgeKind::strong;
};

// Visits the edges from one object, or with null from all. Both ends of each are live. `visit` must
// not use the heap.
void for_each_edge(Header* source, absl::FunctionRef<void(const RawEdge&)> visit);

}  // namespace ftgc::detail
