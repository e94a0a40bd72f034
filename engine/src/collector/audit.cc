#include "collector/audit.h"

#include <algorithm>
#include <new>
#include <vector>

#include "base/report.h"
#include "collector/workers.h"

namespace ftgc::detail {
namespace {

constexpr size_t max_fields = checked ? SIZE_MAX : 4096;

struct FieldList final : EdgeSink {
  void consume(Objects addresses) noexcept override {
    if (fields.size() >= max_fields) return;
    try {
      fields.insert(fields.end(), addresses.begin(), addresses.end());
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it audits what it can
    }
  }

  std::vector<const void*> fields;
};

}  // namespace

void audit_trace(Type& type, Objects objects) noexcept {
  if (!checked && std::atomic_ref(type.audited).load(std::memory_order_relaxed)) return;
  FieldList list;
  Tracer tracer(list, TraceMode::locate);
  trace_objects(type, objects, tracer);
  tracer.flush();

  std::ranges::sort(list.fields);
  if (std::ranges::adjacent_find(list.fields) != list.fields.end()) {
    fatal("%s::trace reports the same field twice. Visit each reference that the object owns once",
          printable(type.name));
  }
  if (!objects.empty()) std::atomic_ref(type.audited).store(true, std::memory_order_relaxed);
}

}  // namespace ftgc::detail
