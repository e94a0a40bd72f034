// What each node of a snapshot is: its type, id and size.
#pragma once

#include "bench/snapshot/document.h"
#include "bench/snapshot/layout.h"
#include "bench/snapshot/snapshot.h"

namespace bench::snapshot {

// A heap that has no edges yet.
Heap read_nodes(Document& document, const Layout& layout);

}  // namespace bench::snapshot
