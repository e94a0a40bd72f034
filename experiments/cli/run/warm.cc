#include "experiments/cli/run/warm.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace cli {
namespace {

double expected_peak(const Point& point) {
  double peak = 0;
  for (const Measurement& earlier : point.measurements) {
    const auto found = earlier.figures.find("peak_bytes");
    if (found != earlier.figures.end()) peak = std::max(peak, found->second);
  }
  return peak > 0 ? peak * 1.25 : 256 << 20;
}

}  // namespace

void warm_memory_for(const Point& point) {
  const auto page = static_cast<std::size_t>(getpagesize());
  const double spare =
      static_cast<double>(sysconf(_SC_AVPHYS_PAGES)) * static_cast<double>(page) / 2;
  const auto bytes = static_cast<std::size_t>(std::min(expected_peak(point), spare));
  void* const memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return;
  madvise(memory, bytes, MADV_HUGEPAGE);  // only free huge pages are handed back
  for (std::size_t at = 0; at < bytes; at += page) static_cast<volatile char*>(memory)[at] = 1;
  munmap(memory, bytes);
}

}  // namespace cli
