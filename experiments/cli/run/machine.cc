#include "experiments/cli/run/machine.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/time/clock.h>
#include <oneapi/tbb/info.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "build_facts.h"

namespace cli {
namespace {

std::string processor_name() {
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);) {
    if (line.starts_with("model name")) {
      return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
    }
  }
  return "an unnamed processor";
}

// The rest of a kernel's release may name the site that built it.
std::string system_name() {
  utsname system{};
  uname(&system);
  const std::string release = system.release;
  return absl::StrCat(system.sysname, " ",
                      release.substr(0, release.find_first_not_of("0123456789.")), " ",
                      system.machine);
}

}  // namespace

int usable_cores() { return std::min(tbb::info::default_concurrency(), most_threads); }

Session this_session() {
  const auto bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  Session session{
      .started = absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone()),
      .processor = processor_name(),
      .cores = usable_cores(),
      .memory_gib = std::round(bytes / 0x1p30),
      .system = system_name(),
      .compiler = built_with,
      .commit = built_from};
  getloadavg(&session.load, 1);
  return session;
}

}  // namespace cli
