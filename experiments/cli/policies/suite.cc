#include "experiments/cli/policies/suite.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstring>

#include "experiments/cli/policies/checks/verdict.h"
#include "experiments/cli/table.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

struct Answer {
  bool good = false;
  bool hung = false;
  std::string text;
};

// The caller's FTGC_ variables are left out, so that the command line alone repeats a run.
Answer ask(const PolicyOptions& options, const std::vector<std::string>& job) {
  // The loader would look for a bare file name among the system's libraries.
  const std::string plugin =
      options.plugin.empty() ? "" : std::filesystem::absolute(options.plugin).string();
  std::vector<std::string> command = {worker_path("policies-" + options.variant), plugin,
                                      options.policy, options.trigger};
  command.insert(command.end(), job.begin(), job.end());
  const Outcome outcome = run_process(command, std::chrono::duration<double>(options.timeout),
                                      {.environment = environment_without("FTGC_"), .input = ""});

  if (outcome.timed_out) {
    return {.hung = true, .text = absl::StrCat("hung: killed after ", options.timeout, " s")};
  }
  if (outcome.signal != 0) return {.text = absl::StrCat("crashed: ", strsignal(outcome.signal))};
  if (outcome.output.empty() || (outcome.status != 0 && outcome.status != checks::failed_status)) {
    return {.text = absl::StrCat("exited unexpectedly, with status ", outcome.status)};
  }
  return {.good = outcome.status == 0, .text = outcome.output};
}

std::string demand(const PolicyOptions& options, const std::string& job) {
  const Answer answer = ask(options, {job});
  if (!answer.good) throw std::runtime_error("cannot set up the policies: " + answer.text);
  return answer.text;
}

std::vector<std::string> chosen_checks(const PolicyOptions& options) {
  std::vector<std::string> all = absl::StrSplit(demand(options, "checks"), '\n', absl::SkipEmpty());
  std::vector<std::string> chosen;
  for (const std::string& name : options.checks) {
    chosen.push_back(absl::AsciiStrToLower(name));
    if (std::ranges::find(all, chosen.back()) != all.end()) continue;
    throw std::runtime_error(
        absl::StrCat("no check is named '", name, "'; there are ", absl::StrJoin(all, ", ")));
  }
  return chosen.empty() ? all : chosen;
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return absl::ascii_isalnum(c) || std::strchr("+,-./:=_", c) != nullptr;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

std::string command_to_repeat(const PolicyOptions& options, const std::string& check) {
  const PolicyOptions usual;
  std::string line = "ftgc check-policy " + shell_word(options.policy);
  const auto add = [&](const char* flag, auto PolicyOptions::* field) {
    if (options.*field == usual.*field) return;
    absl::StrAppend(&line, " ", flag, " ", shell_word(absl::StrCat(options.*field)));
  };
  add("--plugin", &PolicyOptions::plugin);
  add("--trigger", &PolicyOptions::trigger);
  add("--variant", &PolicyOptions::variant);
  add("--patience", &PolicyOptions::patience_mib);
  add("--timeout", &PolicyOptions::timeout);
  return absl::StrCat(line, " --seed ", options.seed, " --check ", check);
}

}  // namespace

std::string list_policies(const PolicyOptions& options) { return demand(options, "offers"); }

bool check_policy(const PolicyOptions& options, std::ostream& out) {
  const std::vector<std::string> names = chosen_checks(options);
  out << options.policy << " on " << options.variant << ", seed " << options.seed << "\n\n";

  std::vector<std::string> failed;
  bool hung = false;
  for (const std::string& name : names) {
    out << absl::StrFormat("%-16s", name) << std::flush;
    if (hung) {
      out << "not run\n";  // each might take as long
      continue;
    }
    const Answer answer =
        ask(options, {name, absl::StrCat(options.seed), absl::StrCat(options.patience_mib << 20)});
    out << (answer.good ? "ok      " : "FAILED  ") << answer.text << '\n';
    if (!answer.good) failed.push_back(name);
    hung = answer.hung;
  }

  out << '\n' << options.policy;
  if (failed.empty()) {
    out << " passed " << counted(names.size(), "check") << ".\n";
    return true;
  }
  out << " failed " << failed.size() << " of " << counted(names.size(), "check") << ".\n";
  if (absl::AsciiStrToLower(options.policy) == "none") {
    out << "That is expected: `none` never collects, so it fails each check that needs a "
           "collection.\n";
  }
  out << "To repeat the first failure:\n  " << command_to_repeat(options, failed.front()) << '\n';
  return false;
}

}  // namespace cli
