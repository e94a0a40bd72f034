#include <algorithm>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>
#include <ftgc/control.h>
#include <ftgc/stats.h>

#include "base/report.h"
#include "collector/dispatch.h"
#include "lifetime/actions.h"
#include "memory/arena.h"
#include "memory/layout.h"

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
  ShutdownReport report;
  absl::flat_hash_map<const Type*, ShutdownReport::Remainder> by_type;
  arena().for_each_page([&](const Page& page) {
    const Type& type = *page.type;
    for_each_live(page, [&](Header* object) {
      if (object->has(flag::immortal)) {
        ++report.immortal_objects;
        return;
      }
      ShutdownReport::Remainder& remainder = by_type[&type];
      remainder.type_name = type.name;
      remainder.objects += 1;
      remainder.bytes +=
          type.cell_size + (type.external_bytes != nullptr ? type.external_bytes(object) : 0);
    });
  });
  for (const auto& [type, remainder] : by_type) {
    report.objects += remainder.objects;
    report.bytes += remainder.bytes;
    report.types.push_back(remainder);
  }
  std::ranges::sort(report.types, [](const auto& a, const auto& b) {
    return a.bytes != b.bytes ? a.bytes > b.bytes : a.type_name < b.type_name;
  });
  return report;
}

}  // namespace

ShutdownReport shutdown() {
  with_world_stopped("shutdown()", [] {});  // refuses by its own name, before anything changes
  unfreeze();
  collect_until_quiet();
  run_pending_actions();
  collect_until_quiet();

  ShutdownReport report;
  with_world_stopped("shutdown()", [&] { report = survey(); });
  return report;
}

std::string ShutdownReport::to_string() const {
  std::string text = absl::StrFormat("%d objects (%d bytes) are left, besides %d immortal ones\n",
                                     objects, bytes, immortal_objects);
  for (const Remainder& remainder : types) {
    absl::StrAppendFormat(&text, "%10d objects %12d bytes  %s\n", remainder.objects,
                          remainder.bytes, printable(remainder.type_name));
  }
  return text;
}

}  // namespace ftgc
