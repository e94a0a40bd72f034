#include "experiments/cli/workers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <cstring>
#include <set>
#include <utility>

namespace cli {

std::vector<std::string> variants() { return absl::StrSplit(FTGC_VARIANTS, ','); }

std::vector<std::string> peers() {
  return {"cpython-3.14t", "cpython-3.14", "shared_ptr", "boehm"};
}

std::vector<std::string> known_runtimes() {
  std::vector<std::string> all = variants();
  all.insert(all.end(), {"biased-instrumented", "atomic-instrumented"});
  for (const std::string& peer : peers()) all.push_back(peer);

  std::set<std::string> others;
  std::error_code no_directory;
  for (const auto& entry : std::filesystem::directory_iterator(worker_path(""), no_directory)) {
    const std::string file = entry.path().filename();
    if (absl::string_view name = file; absl::ConsumePrefix(&name, "bench-")) others.emplace(name);
  }
  for (const std::string& name : all) others.erase(name);
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

std::vector<std::string> installed_runtimes() {
  std::vector<std::string> all = known_runtimes();
  std::erase_if(all, [](const std::string& name) { return !exists(worker_path("bench-" + name)); });
  return all;
}

std::filesystem::path worker_path(const std::string& name) {
  const auto program = std::filesystem::read_symlink("/proc/self/exe");
  return program.parent_path().parent_path() / "libexec" / "ftgc" / name;
}

std::vector<std::filesystem::path> files_of_runtime(const std::string& name) {
  std::vector<std::filesystem::path> files = {worker_path("bench-" + name)};
  // For cpython-3.14t, that is ftgc_bench.cpython-314t-PLATFORM.so.
  const std::string module = "ftgc_bench." + absl::StrReplaceAll(name, {{".", ""}}) + "-";
  for (const auto& entry : std::filesystem::directory_iterator(worker_path(""))) {
    if (entry.path().filename().string().starts_with(module)) files.push_back(entry.path());
  }
  return files;
}

std::string run_worker(const std::string& name, std::vector<std::string> arguments,
                       TimeLimit limit) {
  arguments.insert(arguments.begin(), worker_path(name));
  Outcome outcome = run_process(std::move(arguments), limit);
  if (limit && outcome.timed_out) {
    throw std::runtime_error(
        absl::StrCat(name, " was killed after ", limit->count(), " s; see --timeout"));
  }
  if (outcome.signal != 0) {
    throw std::runtime_error(absl::StrCat(name, " ended by a signal: ", strsignal(outcome.signal)));
  }
  if (outcome.status != 0) {
    throw WorkerFailed(absl::StrCat(name, " exited with status ", outcome.status));
  }
  return std::move(outcome.output);
}

}  // namespace cli
