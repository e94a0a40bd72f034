#include "experiments/cli/experiment/plan.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "experiments/cli/workers.h"

namespace cli {
namespace {

const Parameter* parameter_for(const Workload& workload, const std::string& axis) {
  const auto found = std::ranges::find(workload.parameters, short_name(axis), &Parameter::name);
  return found == workload.parameters.end() ? nullptr : &*found;
}

void require_range(const std::string& what, const Choice& choice, double least, double most) {
  for (const std::string& value : choice.values) {
    if (double number = 0;
        !absl::SimpleAtod(value, &number) || !(number >= least && number <= most)) {
      throw Mistake(choice.line, absl::StrFormat("%s is %s, but must be a number from %s to %s",
                                                 what, value, spell(least), spell(most)));
    }
  }
}

void check_workloads(const Choices& axes, const Catalog& catalog) {
  const Choice& workloads = axes.at("workload");
  Names parameters;
  bool reads_input = false;
  for (const std::string& name : workloads.values) {
    require_known(name, catalog.workload_names(), "workload", workloads.line);
    const Workload& workload = *catalog.workload(name);
    reads_input |= !workload.input.empty();
    if (!workload.input.empty() && !axes.contains("input")) {
      throw Mistake(workloads.line, name + " needs an input: " + workload.input);
    }
    for (const Parameter& parameter : workload.parameters) {
      if (!has(parameters, parameter.name)) parameters.push_back(parameter.name);
      if (const auto set = axes.find("set." + parameter.name); set != axes.end()) {
        require_range(parameter.name + " of " + name, set->second, parameter.least, parameter.most);
      }
    }
  }
  for (const auto& [axis, choice] : axes) {
    if (axis.starts_with("set."))
      require_known(short_name(axis), parameters, "parameter", choice.line);
    if (axis == "input" && !reads_input) {
      throw Mistake(choice.line, "none of these workloads reads an input");
    }
  }
}

void check_sweep(const Choices& axes, const Catalog& catalog, int line) {
  double combinations = 1;
  for (const auto& [axis, choice] : axes) combinations *= static_cast<double>(choice.values.size());
  if (combinations > most_points) {
    throw Mistake(line, absl::StrFormat("this sweep has %.0f points, and the limit is %d",
                                        combinations, most_points));
  }
  check_workloads(axes, catalog);
  for (const auto& [axis, choice] : axes) {
    if (axis == "scale") require_range(axis, choice, 1e-6, 1e3);
    if (axis.starts_with("tune.") && !axes.contains("policy")) {
      throw Mistake(choice.line, axis + " needs a policy in the same sweep");
    }
  }
  const Names known = known_runtimes();
  for (const std::string& name : axes.at("runtime").values) {
    require_known(name, known, "runtime", axes.at("runtime").line);
  }
}

std::vector<Axes> combinations(const Choices& choices) {
  Names axes;
  for (const auto& [axis, choice] : choices) axes.push_back(axis);
  std::vector<Axes> all(1);
  for (const std::string& axis : in_order(axes)) {
    std::vector<Axes> longer;
    for (const Axes& start : all) {
      for (const std::string& value : choices.at(axis).values) {
        longer.emplace_back(start)[axis] = value;
      }
    }
    all = std::move(longer);
  }
  return all;
}

// Drops the axes that cannot apply; or gives nothing, if the runtime cannot run the workload.
std::optional<Axes> fitted(Axes axes, const Catalog& catalog) {
  const Runtime* runtime = catalog.runtime(axes.at("runtime"));
  const std::string name = axes.at("workload");
  const Workload* workload = runtime ? runtime->workload(name) : catalog.workload(name);
  if (!workload) return std::nullopt;

  const bool has_policies = runtime ? runtime->has_policies : !has(peers(), axes.at("runtime"));
  std::erase_if(axes, [&](const auto& entry) {
    const std::string& axis = entry.first;
    return (is_engine_axis(axis) && !has_policies) ||
           (axis == "input" && workload->input.empty()) ||
           (axis.starts_with("set.") && !parameter_for(*workload, axis));
  });
  const int threads = std::stoi(axes.at("threads"));
  if (workload->threads == "one") axes["threads"] = "1";
  if (workload->threads == "pairs") axes["threads"] = spell(threads + threads % 2);
  return axes;
}

}  // namespace

Points plan(const Experiment& experiment, const Catalog& catalog, bool quick) {
  Points points;
  std::map<Axes, std::size_t> positions;
  for (const Sweep& sweep : experiment.sweeps) {
    // Of two entries for an axis, the first stays.
    Choices choices = quick ? sweep.quick : Choices{};
    choices.insert(sweep.axes.begin(), sweep.axes.end());
    choices.insert({{"runtime", {{"biased"}, sweep.line}}, {"threads", {{"1"}, sweep.line}}});
    check_sweep(choices, catalog, sweep.line);

    const int rounds = sweep.rounds.value_or(experiment.rounds);
    bool any = false;
    for (const Axes& combination : combinations(choices)) {
      const std::optional<Axes> axes = fitted(combination, catalog);
      if (!axes) continue;
      any = true;
      const auto [entry, is_new] = positions.emplace(*axes, points.size());
      if (is_new) points.push_back({.axes = *axes});
      Point& point = points[entry->second];
      point.rounds =
          std::max(point.rounds, quick ? std::min(rounds, experiment.quick_rounds) : rounds);
      if (!sweep.name.empty() && !has(point.sweeps, sweep.name)) point.sweeps.push_back(sweep.name);
    }
    if (!any) throw Mistake(sweep.line, "none of these runtimes can run any of these workloads");
    if (points.size() > most_points) {
      throw Mistake(sweep.line, absl::StrFormat("this passes the limit of %d points", most_points));
    }
  }
  return points;
}

}  // namespace cli
