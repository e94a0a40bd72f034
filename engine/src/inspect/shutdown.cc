#include <functional>

#include <absl/strings/str_format.h>
#include <ftgc/control.h>
#include <ftgc/heap_analysis.h>
#include <ftgc/stats.h>

#include "collector/dispatch.h"
#include "inspect/copy.h"
#include "lifetime/actions.h"

namespace ftgc {
namespace {

using namespace detail;

// Each round can let go of more, but finalizers that make garbage must not keep it going for ever.
void collect_until_quiet() {
  size_t least = stats().live_objects;
  for (int rounds_without_gain = 0; rounds_without_gain < 16;) {
    const Collection collection = collect();
    if (const size_t live = stats().live_objects; live < least) {
      least = live;
    } else if (collection.collected + collection.revived != 0) {
      ++rounds_without_gain;
    } else {
      return;
    }
  }
}

ShutdownReport survey() {
  HeapGraph graph;
  with_world_stopped("shutdown()", [&] { graph = copy_objects(); });

  ShutdownReport report;
  report.immortal_objects = std::erase_if(graph.nodes, std::mem_fn(&HeapNode::immortal));
  report.types = census(graph);
  for (const TypeTotal& total : report.types) {
    report.objects += total.objects;
    report.bytes += total.bytes;
  }
  return report;
}

}  // namespace

ShutdownReport shutdown() {
  with_world_stopped("shutdown()", [] {});  // refuses by its own name, before anything changes
  unfreeze();
  collect_until_quiet();
  run_pending_actions();
  collect_until_quiet();
  return survey();
}

std::string ShutdownReport::to_string() const {
  std::string text = absl::StrFormat("%d objects (%d bytes) are left, besides %d immortal ones\n",
                                     objects, bytes, immortal_objects);
  for (const TypeTotal& total : types) {
    absl::StrAppendFormat(&text, "%10d objects %12d bytes  %s\n", total.objects, total.bytes,
                          total.type_name);
  }
  return text;
}

}  // namespace ftgc
