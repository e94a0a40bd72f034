#include "experiments/cli/workers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <cstring>
#include <filesystem>
#include <set>
#include <utility>

namespace cli {
namespace {

std::filesystem::path worker_directory() {
  const auto program = std::filesystem::read_symlink("/proc/self/exe");
  return program.parent_path().parent_path() / "libexec" / "ftgc";
}

}  // namespace

std::vector<std::string> variants() { return absl::StrSplit(FTGC_VARIANTS, ','); }

std::vector<std::string> runtimes() {
  std::set<std::string> peers;
  for (const auto& entry : std::filesystem::directory_iterator(worker_directory())) {
    const std::string file = entry.path().filename();
    if (absl::string_view name = file; absl::ConsumePrefix(&name, "bench-")) peers.emplace(name);
  }
  std::vector<std::string> all = variants();
  for (const std::string& variant : all) peers.erase(variant);
  all.insert(all.end(), peers.begin(), peers.end());
  return all;
}

std::string run_worker(const std::string& name, std::vector<std::string> arguments,
                       TimeLimit limit) {
  arguments.insert(arguments.begin(), worker_directory() / name);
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
