#include "experiments/cli/replay/command.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "experiments/cli/table.h"
#include "experiments/cli/workers.h"

namespace cli {

ReplayResult replay(const ReplayOptions& options, TimeLimit limit) {
  const std::string output =
      run_worker("replay-" + options.variant, {options.file, absl::StrCat(options.copies)}, limit);
  return nlohmann::json::parse(output).get<ReplayResult>();
}

std::string describe(const ReplayResult& result) {
  Table table = {{"step", "objects", "time, ms", "ns each", "pause, ms"}};
  const auto add = [&](const char* step, std::size_t objects, double ns, double pause_ns = 0) {
    table.push_back({step, absl::StrCat(objects), figure(ns / 1e6),
                     objects > 0 ? figure(ns / static_cast<double>(objects)) : "",
                     pause_ns > 0 ? figure(pause_ns / 1e6) : ""});
  };
  add("build", result.objects, result.build_ns);
  add("collect, all live", result.objects, result.live_collection_ns, result.live_pause_ns);
  add("drop every handle", result.objects, result.drop_ns);
  add("collect the rest", result.collected, result.garbage_collection_ns, result.garbage_pause_ns);

  return absl::StrFormat(
      "%d objects and %d edges on %s\n\n%s\n%d freed by count, %d collected; peak memory %s MiB\n",
      result.objects, result.edges, result.variant, render(table), result.freed_by_count,
      result.collected, figure(static_cast<double>(result.peak_bytes) / mebibyte));
}

}  // namespace cli
