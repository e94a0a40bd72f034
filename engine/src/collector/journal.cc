#include "collector/journal.h"

#include <algorithm>
#include <new>
#include <string>

#include "base/json.h"
#include "base/report.h"
#include "base/timeline.h"
#include "collector/collection.h"

namespace ftgc::detail {
namespace {

double in_milliseconds(Clock::duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

void append_pauses(std::string& line, const Collection& collection) {
  const PauseRecord& slowest =
      *std::ranges::max_element(collection.pauses, {}, &PauseRecord::to_safepoint);
  absl::StrAppendFormat(&line, " pauses=%d pause=%.3fms to_safepoint=%.3fms",
                        collection.pauses.size(), in_milliseconds(collection.pause),
                        in_milliseconds(slowest.to_safepoint));
  if (slowest.last_thread.id == 0) return;
  absl::StrAppendFormat(&line, " last_thread=%s last_thread_id=%d",
                        json_string(slowest.last_thread.name()), slowest.last_thread.id);
}

std::string log_line(const Collection& collection) {
  const size_t number = collection_totals.collections;
  std::string line = collection.skipped ? "skipped" : absl::StrFormat("collection=%d", number);
  absl::StrAppendFormat(&line, " at=%.3fs cause=%s",
                        in_milliseconds(uptime_at(collection.began)) / 1000,
                        json_string(collection.cause));
  if (!collection.policy.empty()) line += " policy=" + json_string(collection.policy);
  if (collection.generation >= 0) {
    absl::StrAppendFormat(&line, " generation=%d", collection.generation);
  }
  if (!collection.skipped) {
    absl::StrAppendFormat(&line, " examined=%d collected=%d revived=%d", collection.examined,
                          collection.collected, collection.revived);
    append_pauses(line, collection);
  }
  absl::StrAppendFormat(&line, " duration=%.3fms", in_milliseconds(collection.duration));
  return line;
}

std::string details_of(const Collection& collection) {
  std::string details =
      absl::StrFormat(R"("cause":%s,"policy":%s,"generation":%d,"examined":%d,"examined_bytes":%d,)"
                      R"("collected":%d,"collected_bytes":%d,"revived":%d,"counters":{)",
                      json_string(collection.cause), json_string(collection.policy),
                      collection.generation, collection.examined, collection.examined_bytes,
                      collection.collected, collection.collected_bytes, collection.revived);
  const char* separator = "";
  for (const Counter& counter : collection.counters) {
    absl::StrAppendFormat(&details, "%s%s:%d", std::exchange(separator, ","),
                          json_string(counter.name), counter.value);
  }
  return details + "}";
}

}  // namespace

void report_collection(const Collection& collection, const PhaseSpans& phases) noexcept {
  add_to_timeline(Track::this_thread, [&](Slices& slices) {
    slices.add(collection.skipped ? "skipped collection" : "collection", collection.began,
               collection.began + collection.duration, details_of(collection));
    for (const PhaseSpan& phase : phases) {
      // A reader would put a slice of no length inside its neighbour.
      if (phase.ended - phase.began < timeline_tick) continue;
      slices.add(phase.name, phase.began, phase.ended);
    }
  });
  if (!settings.log) return;
  try {
    warn("%s", log_line(collection));
  } catch (const std::bad_alloc&) {
    warn("a collection took place, but there is no memory to describe it");
  }
}

}  // namespace ftgc::detail
