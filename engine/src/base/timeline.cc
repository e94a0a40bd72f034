#include "base/timeline.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <mutex>
#include <new>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include "base/forever.h"
#include "base/json.h"
#include "base/report.h"

namespace ftgc::detail {
namespace {

// Above every thread id that Linux gives out.
constexpr int pause_track = 1 << 22;

struct Timeline {
  const Clock::time_point origin = Clock::now();
  std::mutex mutex;
  std::unique_ptr<TraceFile> file;
  uint64_t files_begun = 0;
};

Timeline& timeline() { return forever<Timeline>(); }

// The process that has a file open, or zero. A forked child must leave its parent's alone.
constinit Relaxed<pid_t> writer;

// What the trace has been told of this thread.
struct Introduction {
  uint64_t file = 0;
  ThreadLabel label;
  bool operator==(const Introduction&) const = default;
};
constinit thread_local Introduction introduced;

double microseconds_at(Clock::time_point time) {
  return static_cast<double>(uptime_at(time) / timeline_tick * timeline_tick.count()) / 1000;
}

// With the lock held.
void append(Timeline& state, Slices slices) {
  if (state.file == nullptr || state.file->append(std::move(slices).text())) return;
  state.file.reset();
  writer = 0;
}

}  // namespace

ThreadLabel label_this_thread() noexcept {
  ThreadLabel label{.id = gettid()};
  prctl(PR_GET_NAME, label.text.data());
  return label;
}

Clock::duration uptime_at(Clock::time_point time) noexcept { return time - timeline().origin; }

void Slices::add(std::string_view name, Clock::time_point began, Clock::time_point ended,
                 std::string_view details) {
  const double start = microseconds_at(began);
  absl::StrAppendFormat(
      &text_,
      ",\n"
      R"({"name":%s,"cat":"ftgc","ph":"X","pid":%d,"tid":%d,"ts":%.3f,"dur":%.3f,"args":{%s}})",
      json_string(name), pid_t{writer}, track_, start, microseconds_at(ended) - start,
      printable(details));
}

void Slices::name_track(std::string_view name) {
  absl::StrAppendFormat(&text_,
                        ",\n"
                        R"({"name":"thread_name","ph":"M","pid":%d,"tid":%d,"args":{"name":%s}})",
                        pid_t{writer}, track_, json_string(name));
}

bool timeline_is_on() noexcept { return writer != 0 && writer == getpid(); }

void add_to_timeline(Track track, absl::FunctionRef<void(Slices&)> describe) noexcept {
  if (!timeline_is_on()) return;
  const absl::Cleanup keep_errno = [before = errno] { errno = before; };
  try {
    const ThreadLabel label = label_this_thread();
    Slices slices(track == Track::pauses ? pause_track : label.id);
    Timeline& state = timeline();
    const std::lock_guard lock(state.mutex);
    const Introduction current{state.files_begun, label};
    if (track == Track::this_thread && introduced != current) slices.name_track(label.name());
    describe(slices);
    append(state, std::move(slices));
    if (track == Track::this_thread) introduced = current;
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): collecting matters more
  }
}

TimelineScope::~TimelineScope() {
  if (began_ == Clock::time_point()) return;
  const Clock::time_point ended = Clock::now();
  add_to_timeline(Track::this_thread, [&](Slices& slices) { slices.add(name_, began_, ended); });
}

TimelineChange::TimelineChange(const std::optional<std::string>& pattern,
                               const std::string& option) {
  timeline();  // starts the clock
  if (!pattern) return;
  const std::string path = absl::StrReplaceAll(*pattern, {{"%p", absl::StrCat(getpid())}});
  changes_ = path != timeline_path();
  if (changes_ && !path.empty()) file_ = std::make_unique<TraceFile>(path, option);
}

void TimelineChange::apply() {
  if (!changes_) return;
  Timeline& state = timeline();
  const std::lock_guard lock(state.mutex);
  state.file = std::move(file_);
  state.files_begun += 1;
  writer = state.file != nullptr ? getpid() : 0;
  Slices slices(pause_track);
  slices.name_track("ftgc pauses");
  append(state, std::move(slices));
}

std::string timeline_path() {
  if (!timeline_is_on()) return {};
  const std::lock_guard lock(timeline().mutex);
  return timeline().file != nullptr ? timeline().file->path() : "";
}

}  // namespace ftgc::detail
