#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <absl/functional/function_ref.h>
#include <ftgc/record.h>

#include "base/settings.h"
#include "base/trace_file.h"

// The `trace` option: what the threads did and when, in Chrome's Trace Event Format.
namespace ftgc::detail {

// It reads no file and allocates nothing, so a thread can afford it on its way into a pause.
ThreadLabel label_this_thread() noexcept;

// Since the engine started. The log and the trace both tell time by this.
Clock::duration uptime_at(Clock::time_point time) noexcept;

// Whole eighths of a microsecond are exact in floating point, so a reader's `ts + dur` cannot make
// neighbours overlap.
inline constexpr std::chrono::nanoseconds timeline_tick(125);

// Slices for one track. Any two on a track must be disjoint, or one inside the other.
class Slices {
 public:
  explicit Slices(int track) : track_(track) {}

  // `details` are the members of a JSON object.
  void add(std::string_view name, Clock::time_point began, Clock::time_point ended,
           std::string_view details = {});

  void name_track(std::string_view name);

  std::string text() && { return std::move(text_); }

 private:
  int track_;
  std::string text_;
};

// Pauses have a track of their own, since they begin and end in the middle of phases.
enum class Track { this_thread, pauses };

bool timeline_is_on() noexcept;

// Calls `describe` and writes the result, if a trace is being written. Never call it in a pause.
void add_to_timeline(Track track, absl::FunctionRef<void(Slices&)> describe) noexcept;

// A slice of this thread's track that ends with the scope.
class TimelineScope {
 public:
  explicit TimelineScope(Label name) noexcept : name_(name) {}
  ~TimelineScope();
  TimelineScope(const TimelineScope&) = delete;
  TimelineScope& operator=(const TimelineScope&) = delete;

  void cancel() noexcept { began_ = {}; }

 private:
  Label name_;
  Clock::time_point began_ = timeline_is_on() ? Clock::now() : Clock::time_point();
};

// A change of the `trace` option, in two steps, so that another option can still be refused.
class TimelineChange {
 public:
  // Throws std::invalid_argument, naming `option`, if the file cannot be written.
  TimelineChange(const std::optional<std::string>& pattern, const std::string& option);
  void apply();

 private:
  bool changes_ = false;
  std::unique_ptr<TraceFile> file_;
};

// Empty if there is none.
std::string timeline_path();

}  // namespace ftgc::detail
