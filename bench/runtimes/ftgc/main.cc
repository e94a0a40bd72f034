// The worker for ftgc. Compiled once for each variant.
#include <ftgc/counters.h>

#include <iostream>
#include <span>
#include <stdexcept>
#include <string>

#include "bench/harness/driver.h"
#include "bench/harness/pauses.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/suites/suites.h"

namespace bench {
namespace {

void log_pauses(PauseLog& log, const ftgc::Collection& collection) {
  for (const ftgc::PauseRecord& pause : collection.pauses) {
    log.add({.period = {pause.began, pause.began + pause.length},
             .to_safepoint = pause.to_safepoint,
             .parallel = pause.parallel,
             .young = collection.generation == 0});
  }
}

Contention contention() {
  const ftgc::Counters totals = ftgc::counters();
  return {totals.shared_writes, totals.lock_waits};
}

std::string configuration(const ftgc::Options& options) {
  return "ftgc's " + std::string(ftgc::variant) + " variant, with the policy " +
         options.policy.value_or("") + " unless another is named" +
         (ftgc::instrumented ? ". It counts shared writes and lock waits, which slows it." : ".");
}

int work(std::span<const char* const> arguments) {
  const ftgc::Options options = ftgc::options();  // First, because it checks the environment.
  const ftgc::Attached attached;
  PauseLog pauses;
  const ftgc::Hook hook =
      ftgc::after_collection([&](const ftgc::Collection& done) { log_pauses(pauses, done); });
  return drive({.runtime = std::string(Ftgc::name) + (ftgc::instrumented ? "-instrumented" : ""),
                .configuration = configuration(options),
                .has_policies = true,
                .probes = {&pauses, Ftgc::live_objects, ftgc::instrumented ? contention : nullptr},
                .workloads = joined({portable_suites(), features_suite(), studies_suite()})},
               arguments);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::work({argv, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return bench::misused;
  }
}
