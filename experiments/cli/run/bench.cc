#include "experiments/cli/run/bench.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fnmatch.h>
#include <toml++/toml.h>

#include <sstream>

#include "experiments/cli/table.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

Names matching(const Catalog& catalog, const Names& patterns) {
  Names all = catalog.workload_names();
  if (patterns.empty()) return all;
  Names names;
  for (const std::string& pattern : patterns) {
    bool any = false;
    for (const std::string& name : all) {
      if (fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) != 0) continue;
      any = true;
      if (!has(names, name)) names.push_back(name);
    }
    if (!any) throw std::runtime_error("no workload matches \"" + pattern + "\"; see --list");
  }
  return names;
}

std::string details_of(const Workload& workload, const Catalog& catalog) {
  Names runtimes;
  for (const Runtime& runtime : catalog.runtimes) {
    if (runtime.workload(workload.name)) runtimes.push_back(runtime.name);
  }
  Table table = {{"", "operation", workload.unit},
                 {"", "threads", workload.threads},
                 {"", "runtimes", absl::StrJoin(runtimes, ", ")}};
  if (!workload.input.empty()) table.push_back({"", "--input", workload.input});
  if (!workload.figures.empty())
    table.push_back({"", "figures", absl::StrJoin(workload.figures, ", ")});
  for (const Parameter& each : workload.parameters) {
    table.push_back(
        {"", absl::StrFormat("--set %s=%s", each.name, spell(each.usual)),
         absl::StrFormat("%s (%s to %s)", each.about, spell(each.least), spell(each.most))});
  }
  return workload.name + ": " + workload.about + '\n' + render(table, 3);
}

toml::array array_of(const Names& values) {
  toml::array array;
  for (const std::string& value : values) array.push_back(value);
  return array;
}

toml::table sweep_for(const BenchOptions& options, const Catalog& catalog) {
  Names workloads = matching(catalog, options.patterns);
  // One that was asked for by name stays, so that the lack of its input is an error.
  std::erase_if(workloads, [&](const std::string& name) {
    return options.input.empty() && !catalog.workload(name)->input.empty() &&
           !has(options.patterns, name);
  });
  toml::table sweep{{"workload", array_of(workloads)},
                    {"runtime", array_of(options.runtimes)},
                    {"threads", array_of(options.threads)}};
  if (!options.policies.empty()) sweep.insert("policy", array_of(options.policies));
  if (!options.triggers.empty()) sweep.insert("trigger", array_of(options.triggers));
  if (!options.input.empty()) sweep.insert("input", options.input.filename().string());
  if (options.scale != 1) sweep.insert("scale", options.scale);
  toml::table set;
  for (const std::string& assignment : options.assignments) {
    const Names sides = absl::StrSplit(assignment, absl::MaxSplits('=', 1));
    if (sides.size() != 2) throw std::runtime_error("--set takes NAME=VALUE, not " + assignment);
    Names values = absl::StrSplit(sides[1], ',');
    for (std::string& value : values) {
      if (const std::optional<double> number = number_of(value)) value = spell(*number);
    }
    if (!set.insert(sides[0], array_of(values)).second) {
      throw std::runtime_error(sides[0] + " is set twice; to sweep it, write NAME=1,2,3");
    }
  }
  if (!set.empty()) sweep.insert("set", set);
  return sweep;
}

// Sets side by side the first thing of which there are several, against the first of them.
toml::array tables_for(const BenchOptions& options) {
  toml::table shape{{"columns", "runtime"}};
  for (const auto& [axis, values] : {std::pair("policy", options.policies),
                                     {"trigger", options.triggers},
                                     {"runtime", options.runtimes}}) {
    if (values.size() < 2) continue;
    shape = toml::table{{"columns", axis}, {"versus", toml::table{{axis, values[0]}}}};
    break;
  }
  toml::array tables;
  for (const std::string& measure : options.measures) {
    shape.insert_or_assign("measure", measure);
    tables.push_back(shape);
  }
  return tables;
}

}  // namespace

std::string list_workloads(const Catalog& catalog, const Names& patterns) {
  Names details;
  Table table = {{"workload", "threads", ""}};
  for (const std::string& name : matching(catalog, patterns)) {
    const Workload& workload = *catalog.workload(name);
    details.push_back(details_of(workload, catalog));
    table.push_back({name, workload.threads, workload.about});
  }
  if (!patterns.empty()) return absl::StrJoin(details, "\n");
  const Names missing = without(known_runtimes(), installed_runtimes());
  return absl::StrFormat("%s\nRuntimes: %s\nMissing: %s\n", render(table, 3),
                         absl::StrJoin(installed_runtimes(), ", "),
                         missing.empty() ? "none" : absl::StrJoin(missing, ", "));
}

std::string experiment_for(const BenchOptions& options, const Catalog& catalog) {
  const std::string question = "How do they compare?";
  const toml::table experiment{
      {"title", "Benchmarks"},
      {"question", "How fast is each workload?"},
      {"method", "Each workload checks its own result."},
      {"rounds", options.rounds},
      {"seed", options.seed},
      {"timeout", options.timeout},
      {"sweep", toml::array{sweep_for(options, catalog)}},
      {"section",
       toml::array{toml::table{{"question", question}, {"table", tables_for(options)}}}}};
  std::ostringstream text;
  text << toml::toml_formatter(experiment, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

}  // namespace cli
