#include <ftgc/options.h>

#include <stdexcept>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/time/time.h>

#include "base/environment.h"
#include "base/forever.h"
#include "base/settings.h"
#include "base/timeline.h"
#include "collector/pacing.h"
#include "collector/steering/steering.h"
#include "memory/arena.h"
#include "threads/attachment.h"
#include "threads/limbo.h"
#include "threads/upcalls.h"

namespace ftgc {
namespace detail {
namespace {

enum class Source { program, environment };

// The option as the user wrote it.
std::string spelled(const char* option, Source source) {
  return source == Source::program ? option : "FTGC_" + absl::AsciiStrToUpper(option);
}

void validate(const Options& changes, Source source) {
  const auto require = [source](bool valid, const char* option, const auto& value,
                                const std::string& range) {
    if (valid) return;
    throw std::invalid_argument(
        absl::StrCat("ftgc: ", spelled(option, source), " is ", value, ", but must be ", range));
  };
  const auto require_time = [&](std::optional<std::chrono::microseconds> time, const char* option) {
    if (!time) return;
    require(time->count() > 0 && *time <= std::chrono::hours(24), option,
            absl::FormatDuration(absl::FromChrono(*time)), "between 1us and 24h");
  };
  const size_t limit = changes.heap_limit.value_or(0);
  require(limit == 0 || limit >= slice_size, "heap_limit", limit,
          "0, for no limit, or at least 16K");
  const unsigned threads = changes.collector_threads.value_or(0);
  require(threads <= max_collector_threads, "collector_threads", threads,
          absl::StrCat("at most ", max_collector_threads));
  require_time(changes.switch_interval, "switch_interval");
  require_time(changes.stall_timeout, "stall_timeout");
}

void apply(const Options& changes, Source source) {
  validate(changes, source);
  if (changes.plugin && !changes.plugin->empty()) {
    load_plugin(*changes.plugin, spelled("plugin", source));
  }
  TimelineChange timeline(changes.trace, spelled("trace", source));
  steering().choose(changes, spelled("policy", source), spelled("trigger", source));

  const auto update = [](auto& setting, const auto& change) {
    if (change) setting = *change;
  };
  update(settings.heap_limit, changes.heap_limit);
  update(settings.collector_threads, changes.collector_threads);
  update(settings.min_growth, changes.min_growth);
  update(settings.growth_percent, changes.growth_percent);
  update(settings.switch_interval, changes.switch_interval);
  update(settings.stall_timeout, changes.stall_timeout);
  update(settings.finalizer_thread, changes.finalizer_thread);
  update(settings.log, changes.log);
  timeline.apply();
}

struct Engine {
  Engine() {
    Options first = options_from_environment();
    first.policy = first.policy.value_or("adaptive");
    first.trigger = first.trigger.value_or("policy+request+idle");
    apply(first, Source::environment);
    arena();  // it can fail, and later callers cannot
    prepare_limbo();
    watch_for_exit();
  }
};

}  // namespace

void start_engine() { forever<Engine>(); }

}  // namespace detail

void configure(const Options& changes) {
  detail::refuse_inside_trace("calls configure");
  detail::start_engine();
  detail::apply(changes, detail::Source::program);
  detail::want_look();
}

Options options() {
  using detail::settings;
  detail::refuse_inside_trace("calls options");
  detail::start_engine();
  Options now{
      .plugin = "",
      .heap_limit = settings.heap_limit,
      .collector_threads = settings.collector_threads,
      .min_growth = settings.min_growth,
      .growth_percent = settings.growth_percent,
      .switch_interval = settings.switch_interval,
      .stall_timeout = settings.stall_timeout,
      .finalizer_thread = settings.finalizer_thread,
      .log = settings.log,
      .trace = detail::timeline_path(),
  };
  detail::steering().describe(now);
  return now;
}

}  // namespace ftgc
