#include "experiments/cli/protocol.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <functional>
#include <nlohmann/json.hpp>

#include "experiments/cli/workers.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::chrono::seconds listing_limit(60);

template <class T>
const T* named(const std::vector<T>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &T::name);
  return found == all.end() ? nullptr : &*found;
}

// The caller's own FTGC_ variables are left out: they would change a result and not be recorded.
Names environment_for(const Axes& axes, const LocalFiles& files) {
  Names variables = environment_without("FTGC_");
  std::string policy = value_of(axes, "policy");
  for (const auto& [axis, value] : axes) {
    if (axis.starts_with("tune.")) {
      absl::StrAppend(&policy, absl::StrContains(policy, ':') ? "," : ":", short_name(axis), "=",
                      value);
    } else if (axis == "trigger" || axis.starts_with("option.")) {
      variables.push_back("FTGC_" + absl::AsciiStrToUpper(short_name(axis)) + "=" + value);
    }
  }
  if (!policy.empty()) variables.push_back("FTGC_POLICY=" + policy);
  if (!files.plugin.empty()) variables.push_back("FTGC_PLUGIN=" + files.plugin.string());
  return variables;
}

Outcome ask(const Axes& axes, Names arguments, const LocalFiles& files, TimeLimit limit) {
  arguments.insert(arguments.begin(), worker_path("bench-" + axes.at("runtime")));
  return run_process(std::move(arguments), limit,
                     {.environment = environment_for(axes, files), .capture_errors = true});
}

std::string cause_of(const Outcome& outcome) {
  const std::string words(absl::StripAsciiWhitespace(outcome.errors));
  if (outcome.signal == 0) {
    return words.empty() ? absl::StrCat("exit status ", outcome.status) : words;
  }
  return absl::StrCat(strsignal(outcome.signal), words.empty() ? "" : ": ", words);
}

// A result is meant to be shared, so of a path it keeps only the file's name.
std::string fit_to_share(const std::string& message, const LocalFiles& files) {
  constexpr std::size_t longest = 500;
  std::map<std::string, std::string> directories;  // whose names may have spaces
  for (const fs::path& path : {files.inputs / "", files.plugin, worker_path("")}) {
    if (path.has_parent_path()) directories[path.parent_path().string() + "/"];
  }
  Names words = absl::StrSplit(absl::StrReplaceAll(message, directories),
                               absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  for (std::string& word : words) {
    const std::size_t first = word.find('/');
    if (first != word.rfind('/')) word.erase(first, word.rfind('/') + 1 - first);
  }
  std::string text = absl::StrJoin(words, " ").substr(0, longest);
  // A worker that crashes may write any bytes.
  std::ranges::replace_if(text, std::not_fn(absl::ascii_isprint), '?');
  return text;
}

Workload workload_from(const json& entry) {
  Workload workload{entry.at("name"),
                    entry.at("about"),
                    entry.at("unit"),
                    entry.at("threads"),
                    entry.value("input", ""),
                    {},
                    entry.value("figures", Names{})};
  for (const json& parameter : entry.at("parameters")) {
    workload.parameters.push_back({parameter.at("name"), parameter.at("about"),
                                   parameter.at("default"), parameter.at("min"),
                                   parameter.at("max")});
  }
  return workload;
}

Figures numbers_in(const json& object) {
  Figures figures;
  for (const auto& [name, value] : object.items()) {
    if (value.is_number()) figures[name] = value;
  }
  return figures;
}

Names arguments_for(const Axes& axes, const Conditions& conditions, std::int64_t seed) {
  const double scale = conditions.scale * number_of(value_of(axes, "scale")).value_or(1);
  Names arguments = {"--workload", axes.at("workload"),  "--threads", axes.at("threads"),
                     "--seed",     std::to_string(seed), "--scale",   spell(scale)};
  for (const auto& [axis, value] : axes) {
    if (axis.starts_with("set.")) {
      arguments.insert(arguments.end(), {"--set", short_name(axis) + "=" + value});
    } else if (axis == "input") {
      arguments.insert(arguments.end(), {"--input", conditions.files.inputs / value});
    }
  }
  return arguments;
}

}  // namespace

const Workload* Runtime::workload(const std::string& wanted) const {
  return named(workloads, wanted);
}

const Runtime* Catalog::runtime(const std::string& name) const { return named(runtimes, name); }

const Workload* Catalog::workload(const std::string& name) const {
  for (const Runtime& each : runtimes) {
    if (const Workload* found = each.workload(name)) return found;
  }
  return nullptr;
}

Names Catalog::workload_names() const {
  Names names;
  for (const Runtime& each : runtimes) {
    for (const Workload& offered : each.workloads) {
      if (!has(names, offered.name)) names.push_back(offered.name);
    }
  }
  return names;
}

Catalog read_catalog() {
  Catalog catalog;
  for (const std::string& name : installed_runtimes()) {
    const Outcome outcome = ask({{"runtime", name}}, {"--list"}, {}, listing_limit);
    if (!outcome.succeeded()) {
      throw std::runtime_error("bench-" + name + " --list failed: " + cause_of(outcome));
    }
    const json list = json::parse(outcome.output);
    Runtime runtime{name, list.at("configuration"), list.at("has_policies"), {}};
    for (const json& entry : list.at("workloads"))
      runtime.workloads.push_back(workload_from(entry));
    catalog.runtimes.push_back(std::move(runtime));
  }
  if (catalog.runtimes.empty()) {
    throw std::runtime_error("there is no benchmark worker in " + worker_path("").string());
  }
  return catalog;
}

std::string complaint_about(const Axes& axes, const LocalFiles& files) {
  const Outcome outcome = ask(axes, {"--list"}, files, listing_limit);
  return outcome.succeeded() ? "" : std::string(absl::StripPrefix(cause_of(outcome), "ftgc: "));
}

Figures measure(const Axes& axes, const Conditions& conditions, Measurement& measurement) {
  const auto start = std::chrono::steady_clock::now();
  const Outcome outcome = ask(axes, arguments_for(axes, conditions, measurement.seed),
                              conditions.files, std::chrono::duration<double>(conditions.timeout));
  measurement.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  // A scheduler that ends a job may reach the worker first. That is no fault of the workload.
  if (outcome.signal == SIGINT || outcome.signal == SIGTERM || outcome.signal == SIGHUP) {
    throw std::runtime_error("interrupted");
  }
  const json reply = json::parse(outcome.output, nullptr, false);
  if (outcome.timed_out) {
    measurement.status = "timed out";
    measurement.message = absl::StrCat("killed after ", conditions.timeout, " s");
  } else if (!outcome.succeeded()) {
    measurement.status = outcome.signal != 0 ? "crashed" : "failed";
    measurement.message = fit_to_share(cause_of(outcome), conditions.files);
  } else if (!reply.contains("figures") || !reply.contains("parameters")) {
    measurement.status = "failed";
    measurement.message = "the worker's output was not the expected JSON";
  } else {
    measurement.figures = numbers_in(reply["figures"]);
    return numbers_in(reply["parameters"]);
  }
  return {};
}

}  // namespace cli
