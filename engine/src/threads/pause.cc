#include "threads/pause.h"

#include <algorithm>
#include <thread>

#include <ftgc/attach.h>
#include <ftgc/collect.h>

#include "base/json.h"
#include "base/report.h"
#include "base/timeline.h"
#include "threads/gate.h"

namespace ftgc::detail {

constinit PauseTotals pause_totals;

namespace {

using namespace std::chrono_literals;

// Longer than a scheduler keeps a runnable thread waiting. It doubles with each failure, so that a
// thread with rare safepoints is caught in the end.
constexpr Clock::duration first_patience = 20ms;

// After a pause that held others up, they get as long to run, up to this much.
constexpr Clock::duration max_respite = 1ms;

// A run of pauses that were called off.
struct Trouble {
  const Mutator* straggler = nullptr;
  uint64_t safepoints = 0;  // the straggler's, at the last failure
  Clock::time_point since;
  Clock::time_point retry_at;
  Clock::duration patience = first_patience;
  bool named = false;
};

constinit Trouble trouble;
constinit PauseRecord record;
constinit Clock::time_point respite_ends;

Clock::duration account_for_pause() {
  const Clock::duration length = Clock::now() - record.began;
  pause_totals.total += length.count();
  pause_totals.longest = std::max<Clock::rep>(pause_totals.longest, length.count());
  return length;
}

void add_record_to_timeline() {
  add_to_timeline(Track::pauses, [](Slices& slices) {
    const ThreadLabel& last = record.last_thread;
    slices.add("pause", record.began, record.began + record.length);
    slices.add("to safepoint", record.began, record.began + record.to_safepoint,
               last.id == 0 ? ""
                            : absl::StrFormat(R"("last_thread":%s,"last_thread_id":%d)",
                                              json_string(last.name()), last.id));
  });
}

void note_failure(const Mutator& straggler) {
  const Clock::duration length = account_for_pause();
  pause_totals.called_off += 1;
  add_to_timeline(Track::pauses, [&](Slices& slices) {
    const pid_t id = straggler.thread_id;
    slices.add("pause called off", record.began, record.began + length,
               absl::StrFormat(R"("late_thread":%s,"late_thread_id":%d)",
                               json_string(name_of_thread(id)), id));
  });

  const Clock::time_point now = Clock::now();
  if (trouble.straggler != &straggler || trouble.safepoints != straggler.safepoints) {
    trouble.straggler = &straggler;
    trouble.safepoints = straggler.safepoints;
    trouble.since = record.began;
    trouble.named = false;
  }
  trouble.retry_at = now + 3 * trouble.patience;
  trouble.patience = std::min(2 * trouble.patience, std::max(complain_after(), first_patience));
  if (now - trouble.since >= complain_after() && !std::exchange(trouble.named, true)) {
    warn("cannot collect: %s", describe_straggler(straggler));
  }
}

void sleep_detached_until(Clock::time_point time) {
  if (Clock::now() >= time) return;
  const Detached detached;
  std::this_thread::sleep_until(time);
}

}  // namespace

bool try_stop_world() {
  record = {.began = Clock::now()};
  if (const Mutator* straggler = gate().close(trouble.patience)) {
    note_failure(*straggler);
    return false;
  }
  record.to_safepoint = Clock::now() - record.began;
  record.last_thread = Gate::last_to_arrive(record.began);
  trouble = {};
  return true;
}

bool stop_world_backing_off() {
  return trouble.straggler != nullptr && trouble.straggler->safepoints == trouble.safepoints &&
         Clock::now() < trouble.retry_at;
}

void stop_world() {
  sleep_detached_until(respite_ends);
  const Clock::time_point deadline = Clock::now() + stall_timeout();
  while (!try_stop_world()) {
    if (Clock::now() >= deadline) {
      throw Stalled("ftgc: cannot collect: " + describe_straggler(*trouble.straggler));
    }
    // The straggler may be waiting for one of the threads that had stopped.
    sleep_detached_until(Clock::now() + trouble.patience / 4);
  }
}

PauseRecord& current_pause() { return record; }

PauseRecord resume_world() {
  const Clock::duration length = account_for_pause();
  pause_totals.completed += 1;
  if (gate().open()) respite_ends = record.began + length + std::min(length, max_respite);
  record.length = length;
  add_record_to_timeline();
  return record;
}

}  // namespace ftgc::detail
