#include "bench/harness/memory.h"

#include <absl/strings/str_cat.h>

#include <fstream>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

std::size_t status_bytes(const char* field) {
  std::ifstream status("/proc/self/status");
  std::size_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == field && status >> kibibytes) return kibibytes * 1024;
  }
  throw std::runtime_error(absl::StrCat("cannot read ", field, " in /proc/self/status"));
}

}  // namespace

std::size_t resident_bytes() { return status_bytes("VmRSS:"); }

// Not getrusage: its peak survives exec, so it may be that of the process that started this one.
std::size_t peak_resident_bytes() { return status_bytes("VmHWM:"); }

}  // namespace bench
